"""From a recipe's name or file to a checked `Recipe`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from yaml import MappingNode, Node, SequenceNode

from relrules.errors import Location, RelrulesError, suggest
from relrules.recipes import schema as s
from relrules.rulebook.entries import claim, read_name
from relrules.rulebook.yaml_file import YamlFile
from relrules.storage import shipped_folder

STEP_LIMIT = 100
LEARNERS: dict[str, type[s.Learner]] = {
    "ripper": s.Rules,
    "tree": s.Tree,
    "multi-way-svm": s.MultiWaySvm,
    "binary-svms": s.BinarySvms,
    "vote": s.Vote,
}

_STEP_SECTIONS = ("features", "steps", "answer", "keep", "heads", "folds")
_STEP_KEYS = ("id", "learner", "predicts", "features", "select")
_RANGES = {
    "precision": (0, 1),
    "cost": (0.0001, 1000),
    "threshold": (0.01, 0.99),
    "confidence": (0.01, 0.5),
    "degree": (1, 5),
    "min_leaf": (1, 1_000_000),
    "min_support": (1, 1_000_000),
    "max_conditions": (1, 50),
    "wordnet_layers": (1, 20),
    "from_depth": (0, 1),
    "to_depth": (0, 1),
    "folds": (2, 100),
}


def shipped_recipes() -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped_folder() / "recipes").glob("*.yaml"))}


def load_recipe(recipe: str | Path | s.Recipe) -> s.Recipe:
    """A shipped recipe by name, or a file. `NAME:STEP` lets another of its steps answer."""
    if isinstance(recipe, s.Recipe):
        return recipe
    name, answer, shipped = str(recipe), None, shipped_recipes()
    if not Path(name).is_file() and (parts := re.fullmatch(r"(.+):([\w-]+)", name)):
        name, answer = parts.groups()
    if not (path := shipped.get(name, Path(name))).is_file():
        hint = suggest(name, shipped, f"name a YAML file, or one of: {', '.join(shipped)}")
        raise RelrulesError(f"there is no recipe '{name}'", hint=hint)
    return _read(YamlFile(path), answer)


def _read(file: YamlFile, answer: str | None) -> s.Recipe:
    sections = file.sections(["description", "patterns", "pipeline", "encoder", *_STEP_SECTIONS])
    whole = Location(str(file.path))
    if ("pipeline" in sections) == ("steps" in sections):
        hint = "'pipeline' sets up the built-in stages, and 'steps' lists learners of your own"
        raise RelrulesError("a recipe needs either 'pipeline' or 'steps'", whole, hint)
    given = _options(file, sections, s.Recipe, ("description", "heads", "folds"))
    if node := sections.get("patterns"):
        given["patterns"] = file.path.parent / file.text(node)
        if not given["patterns"].exists():
            hint = "give a folder or file, starting from the recipe's own folder"
            raise file.error(node, f"there are no patterns at '{node.value}'", hint)
    if "pipeline" in sections:
        for key, _ in file.items(file.root) if file.root else ():
            if key.value in _STEP_SECTIONS:
                raise file.error(key, f"'{key.value}' goes with 'steps'", "remove it")
        if answer:
            raise RelrulesError("this recipe has no steps", whole, f"leave out ':{answer}'")
        keys = file.mapping(sections["pipeline"], _names(s.Pipeline))
        pipeline = s.Pipeline(**_options(file, keys, s.Pipeline))
        encoder = _read_encoder(file, sections["encoder"]) if "encoder" in sections else None
        return s.Recipe(name=file.path.stem, pipeline=pipeline, encoder=encoder, **given)

    if "encoder" in sections:
        raise file.error(sections["encoder"], "'encoder' goes with 'pipeline'", "remove it")
    steps = _read_steps(file, sections)
    if answer and answer not in steps:
        raise RelrulesError(f"this recipe has no step '{answer}'", whole, suggest(answer, steps))
    stated = [_step_named(file, node, steps).id for node in file.sequence(sections.get("answer"))]
    if len(stated) > 1:
        raise file.error(sections["answer"], "only one step can answer", "let a vote combine them")
    answering = steps[answer or [*steps, *stated][-1]]
    if answering.predicts != "label":
        message = f"'{answering.id}' predicts only the {answering.predicts}, so it cannot answer"
        raise RelrulesError(message, answering.where, "name a step that predicts the label")
    return s.Recipe(
        name=file.path.stem + (f":{answer}" if answer else ""),
        steps=[*steps.values()],
        answer=answering.id,
        keep=[_step_named(file, node, steps).id for node in file.sequence(sections.get("keep"))],
        **given,
    )


def _read_encoder(file: YamlFile, node: Node) -> s.Encoding:
    keys = file.mapping(node, _names(s.Encoding))
    encoding = s.Encoding(**_options(file, keys, s.Encoding))
    if encoding.from_depth > encoding.to_depth:
        raise file.error(node, "from_depth lies above to_depth", "write, say, 0.6 and 0.9")
    if encoding.marking.count("{}") != 1:
        raise file.error(keys["marking"], "a marking holds {} once", "write, say, '[{}]'")
    slots = ["{e1}", "{e2}", "{mask}"]
    for slot in re.findall(r"\{\w*\}", encoding.prompt):
        if slot not in slots:
            raise file.error(keys["prompt"], f"unknown slot {slot}", suggest(slot, slots))
    if (beside := file.path.parent / encoding.model).is_dir():
        return replace(encoding, model=str(beside.absolute()))
    return encoding


def _read_steps(file: YamlFile, sections: Mapping[str, Node]) -> dict[str, s.Step]:
    sets, taken = {}, dict[str, Location]()
    for key, value in file.items(sections["features"]) if "features" in sections else ():
        claim(taken, name := read_name(file, key), file.place(key))
        sets[name] = _read_set(file, name, value)
    items = file.sequence(sections["steps"])
    if not 1 <= len(items) <= STEP_LIMIT:
        message = f"a recipe has from 1 to {STEP_LIMIT} steps"
        raise file.error(sections["steps"], message, "start each with '- id: NAME'")
    steps: dict[str, s.Step] = {}
    for item in items:
        step = _read_step(file, item, sets, steps)
        assert step.where
        # Ids become file names, which may ignore case.
        claim(taken, step.id.lower(), step.where)
        steps[step.id] = step
    return steps


def _read_set(file: YamlFile, name: str, node: Node) -> s.FeatureSet:
    layers = None
    if isinstance(node, MappingNode):
        keys = file.mapping(node, ["cues", "wordnet_layers"], required=["cues"])
        if "wordnet_layers" in keys:
            layers = _value(file, "wordnet_layers", keys["wordnet_layers"], int)
        node = keys["cues"]
    if not (cues := tuple(s.Cited(file.text(cue), file.place(cue)) for cue in _flat(file, node))):
        raise file.error(node, "this feature set is empty", "list the ids of cues or templates")
    return s.FeatureSet(name, cues, layers)


def _read_step(
    file: YamlFile, item: Node, sets: Mapping[str, s.FeatureSet], earlier: Mapping[str, s.Step]
) -> s.Step:
    stated = {key.value: value for key, value in file.items(item)}
    if "learner" not in stated:
        raise file.error(item, "this step has no 'learner'", f"add one of: {', '.join(LEARNERS)}")
    kind = LEARNERS[file.choice(stated["learner"], LEARNERS, "learner")]
    if kind is s.Vote:
        keys = file.mapping(item, ["id", "learner", *_names(kind)], required=["id", "of"])
        of = _voters(file, keys["of"], earlier)
        learner: s.Learner = s.Vote(of, **_options(file, keys, kind, ["each_relation"]))
    else:
        keys = file.mapping(item, [*_STEP_KEYS, *_names(kind)], required=["id", "features"])
        learner = kind(**_options(file, keys, kind))
    features = tuple(
        dict.fromkeys(
            _feature(file, node, sets, earlier) for node in _flat(file, keys.get("features"))
        )
    )
    if "features" in keys and not features:
        raise file.error(item, "this step has no features", "list feature sets, cues or steps")
    options = _options(file, keys, s.Step, ("predicts", "select"))
    if getattr(learner, "order", "") == "roles" and options.get("predicts", "label") != "label":
        raise file.error(keys["order"], "roles give the whole label", "remove 'predicts'")
    where = file.place(keys["id"])
    return s.Step(read_name(file, keys["id"]), learner, features=features, where=where, **options)


def _voters(file: YamlFile, node: Node, earlier: Mapping[str, s.Step]) -> tuple[str, ...]:
    voters = []
    for item in file.sequence(node):
        if (step := _step_named(file, item, earlier)).predicts != "label":
            message = f"'{step.id}' predicts only the {step.predicts}"
            raise file.error(item, message, "a vote is between steps that predict the label")
        voters.append(step.id)
    if len(voters) < 2:
        raise file.error(node, "a vote needs two steps or more", "write, say, of: [a, b, c]")
    return tuple(voters)


def _feature(
    file: YamlFile, node: Node, sets: Mapping[str, s.FeatureSet], earlier: Mapping[str, s.Step]
) -> s.FeatureSet:
    """What is neither a set nor a step is taken for a cue, which training looks up."""
    if (name := file.text(node)) in earlier:
        return s.FeatureSet(name, is_estimate=True)
    return sets.get(name) or s.FeatureSet(name, (s.Cited(name, file.place(node)),))


def _step_named(file: YamlFile, node: Node, steps: Mapping[str, s.Step]) -> s.Step:
    if (name := file.text(node)) not in steps:
        hint = suggest(name, steps, "a step must stand before the steps that use it")
        raise file.error(node, f"there is no step '{name}' so far", hint)
    return steps[name]


def _flat(file: YamlFile, node: Node | None) -> Iterator[Node]:
    """Lists within lists are joined, so that a YAML alias can stand for several items."""
    for item in file.sequence(node):
        yield from _flat(file, item) if isinstance(item, SequenceNode) else [item]


def _names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


def _options(
    file: YamlFile, keys: Mapping[str, Node], kind: Any, only: Any = None
) -> dict[str, Any]:
    """The given values of a dataclass's fields, each read as its type says."""
    return {
        field.name: _value(file, field.name, keys[field.name], field.type)
        for field in fields(kind)
        if field.name in keys and (only is None or field.name in only)
    }


def _value(file: YamlFile, name: str, node: Node, kind: Any) -> Any:
    if kind is bool:
        return file.flag(node)
    if kind in (int, float):
        low, high = _RANGES[name]
        if not low <= (number := file.number(node, kind)) <= high:
            raise file.error(node, f"{name} is out of range", f"it lies between {low} and {high:,}")
        return number
    return file.choice(node, get_args(kind)) if get_origin(kind) is Literal else file.text(node)
