"""A person's work in a model folder, and how training keeps it and works around it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from relrules.arrays import Ints
from relrules.errors import RelrulesError
from relrules.formats.text import split_lines
from relrules.model_folder import (
    MANIFEST,
    PATTERNS,
    RULES,
    STEPS,
    Manifest,
    digest,
    pattern_digests,
)
from relrules.rulebook import entries
from relrules.rulebook import rules as rule_files
from relrules.rulebook.editing import has_comment, with_list
from relrules.rulebook.entries import Entry, Rule
from relrules.rulebook.library import Library
from relrules.rulebook.naming import numbered, unused
from relrules.rulebook.rules import Wording
from relrules.rulebook.writing import scalar
from relrules.rulebook.yaml_file import YamlFile, yaml_files

_SAME_RULE = 0.8  # two rules count as one if they give this share of their answers alike


def own_patterns(folder: Path, recipe: str, recipe_has_patterns: bool) -> Path | None:
    """The folder's patterns, if training is to go on with them."""
    present = pattern_digests(folder)
    if not any(name.endswith((".yaml", ".yml")) for name in present):
        return None
    if not (folder / MANIFEST).is_file():
        return None if recipe_has_patterns else folder / PATTERNS
    earlier = Manifest.read(folder)
    is_edited = present != {k: v for k, v in earlier.files.items() if k.startswith(PATTERNS)}
    signs = is_edited, earlier.recipe in (recipe, ""), not recipe_has_patterns
    return folder / PATTERNS if sum(signs) >= 2 else None


@dataclass
class Kept:
    """A learned rule is a person's once they pin it, edit it or comment on it."""

    earlier: Manifest = field(default_factory=Manifest)
    name: str | None = None  # of the file that training wrote, within the model folder
    file: YamlFile | None = None
    others: list[YamlFile] = field(default_factory=list)
    untouched: dict[str, int] = field(default_factory=dict)  # by id, the rule's place in `file`
    unedited: set[str] = field(default_factory=set)  # learned rules that are only pinned
    rejected: list[Wording] = field(default_factory=list)  # as the files list them
    deleted: list[Wording] = field(default_factory=list)  # since the last training
    merged: dict[str, str] = field(default_factory=dict)  # the digest of a file that loses nothing

    @classmethod
    def read(cls, folder: Path) -> Self:
        kept = cls(Manifest.read(folder) if (folder / MANIFEST).is_file() else Manifest())
        for path in yaml_files(folder / RULES) if (folder / RULES).is_dir() else ():
            if (name := path.relative_to(folder).as_posix()).startswith(f"{STEPS}/"):
                continue
            if name not in kept.earlier.files:
                kept.others.append(YamlFile(path))
            elif kept.earlier.learned is not None:
                kept.merged[name] = digest(path.read_bytes())
                kept.name, kept.file = name, YamlFile(path)
        kept._sort_rules()
        return kept

    @property
    def _files(self) -> list[YamlFile]:
        return [*self.others, *filter(None, [self.file])]

    def _sort_rules(self) -> None:
        learned = {id: Wording(*own) for id, own in (self.earlier.learned or {}).items()}
        present = set()
        for file in self._files:
            lines = split_lines(file.source)
            self.rejected += rule_files.rejected_in(file)
            for place, (item, keys) in enumerate(rule_files.rules_in(file)):
                id, wording = file.text(keys["id"]), Wording.read(file, keys)
                present.add(wording.meaning)
                if learned.get(id) != wording:
                    continue
                is_pinned = file.flag(keys.get("pinned"))
                if file is self.file and not is_pinned and not has_comment(item, lines):
                    self.untouched[id] = place
                else:
                    self.unedited.add(id)
        if self.file:  # without the file, training starts afresh
            present |= {wording.meaning for wording in self.rejected}
            self.deleted = [own for own in learned.values() if own.meaning not in present]
        if [*self.untouched] != [id for id in learned if id in self.untouched]:
            self.merged.clear()  # an order cannot be kept, so the file is copied

    def rules(self, library: Library) -> list[Rule]:
        """The person's rules, in the order in which they are tried."""
        return rule_files.read_rules(self._files, library, skipped=self.untouched).rules

    def _muting(self) -> tuple[set[str], set[str]]:
        """The cues that a person muted, and those that they gave their voice back."""
        listed = {name for file in self._files for name in rule_files.muted_in(file)}
        by_training = set(self.earlier.muted if self.file else ())
        return listed - by_training, by_training - listed

    def muted(self, unfit: Collection[str]) -> list[str]:
        """`unfit` are those that training would mute if a person had no say."""
        by_person, restored = self._muting()
        return sorted(({*unfit} - restored) | by_person)

    def admitted(
        self, rules: Sequence[Rule], library: Library, firings: Callable[[Entry], tuple[Ints, Ints]]
    ) -> list[Rule]:
        """The new rules under free ids, less any that is nearly one that was kept or rejected."""

        def answers(rule: Rule) -> set[tuple[int, int]]:
            return set(zip(*(own.tolist() for own in firings(rule)), strict=True))

        persons = self.rules(library)
        known = [*map(answers, (*persons, *self._rejected_rules(library)))]
        taken, admitted = {*library.names, *(rule.id for rule in persons)}, []
        for rule in rules:
            own = answers(rule) if known else set()
            if not any(own and len(own & old) >= _SAME_RULE * len(own | old) for old in known):
                id = numbered(rule.id.rpartition("-")[0], taken) if rule.id in taken else rule.id
                taken.add(id)
                admitted.append(replace(rule, id=id))
        return admitted

    def _rejected_rules(self, library: Library) -> Iterator[Rule]:
        for wording in (*self.rejected, *self.deleted):
            file = YamlFile(Path("rejected"), "\n".join(["rejected:", *wording.lines()]))
            [item] = file.sequence(file.sections(["rejected"])["rejected"])
            keys = file.mapping(item, rule_files.REJECTED_KEYS)
            with suppress(RelrulesError):  # a rule whose classes are gone cannot come back
                condition = library.expand(written := entries.read_conditions(file, keys["if"]))
                label = entries.read_label(file, keys["then"], condition)
                yield Rule(id="rejected", written=written, condition=condition, label=label)

    def is_measured(self, rule: Rule) -> bool:
        """Whether the rule's own `precision` is held-out and still holds."""
        is_current = self.earlier.fingerprints.get(rule.id) == rule.fingerprint
        return rule.id in self.unedited and is_current and rule.precision is not None

    def recorded(
        self, manifest: Manifest, rules: Sequence[Rule], unfit: Collection[str], library: Library
    ) -> Manifest:
        """With what the next training needs to tell a person's work from its own."""
        # A rule that is unpinned later goes back to the learner.
        learned = {
            id: own for id, own in (self.earlier.learned or {}).items() if id in self.unedited
        }
        learned |= {rule.id: Wording.of(rule) for rule in rules}
        fingerprints = {rule.id: rule.fingerprint for rule in rules}
        for rule in self.rules(library):
            if rule.fingerprint in manifest.cue_precision:
                fingerprints[rule.id] = rule.fingerprint
            elif rule.id in self.earlier.fingerprints:
                fingerprints[rule.id] = self.earlier.fingerprints[rule.id]
        by_person, restored = self._muting()
        muted = sorted(({*unfit} | restored) - by_person)
        return replace(manifest, learned=learned, fingerprints=fingerprints, muted=muted)

    def written(
        self, stem: str, rules: Sequence[Rule], unfit: Collection[str], library: Library
    ) -> dict[str, bytes]:
        """The rule file, with `rules` after the person's and in place of those learned before."""
        taken = {file.path.stem for file in self.others}
        name = self.name or f"{RULES}/{unused(stem, taken)}.yaml"
        return {name: self._text(rules, self.muted(unfit), library).encode()}

    def _text(self, rules: Sequence[Rule], muted: Sequence[str], library: Library) -> str:
        elsewhere = {name for file in self.others for name in rule_files.muted_in(file)}
        muted = [name for name in muted if name not in elsewhere]
        if not self.file:
            return rule_files.rules_as_yaml(rules, muted)
        own = rule_files.read_rules([self.file], library, skipped=self.untouched).rules
        with suppress(RelrulesError):
            file = self._edited(self.file, rules, muted)
            found = rule_files.read_rules([file], library)
            if (found.rules, sorted(found.muted)) == ([*own, *rules], muted):
                return file.source
        # Aliases, or a layout that cannot be edited by lines. The comments live on in a copy.
        self.merged.clear()
        rejected = [*rule_files.rejected_in(self.file), *self.deleted]
        return rule_files.rules_as_yaml([*own, *rules], muted, rejected)

    def _edited(self, file: YamlFile, rules: Sequence[Rule], muted: Sequence[str]) -> YamlFile:
        listed = rule_files.muted_in(file)
        dropped = [i for i, name in enumerate(listed) if name not in muted or name in listed[:i]]
        lines = [f"- {scalar(name)}" for name in muted if name not in listed]
        file = with_list(file, "muted", dropped, lines, rule_files.MUTED_HEADING)
        lines = [line for rule in rules for line in ("", *rule_files.rule_lines(rule))]
        file = with_list(file, "rules", {*self.untouched.values()}, lines)
        lines = [line for wording in self.deleted for line in wording.lines()]
        return with_list(file, "rejected", (), lines, rule_files.REJECTED_HEADING)
