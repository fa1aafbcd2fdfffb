"""What a recipe says, as frozen data. Reading it from YAML is in reading.py."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from relrules.errors import Location

DEFAULT_RECIPE = "default"

Target = Literal["direction", "relation", "label"]


@dataclass(frozen=True)
class Pipeline:
    """The built-in stages: cues, rules that may pre-empt, and a linear SVM."""

    precision: float = 0.8
    cost: float = 1.2


@dataclass(frozen=True)
class Encoding:
    """How a pretrained encoder reads a pair."""

    model: str = "FacebookAI/roberta-base"  # on the Hugging Face hub, or a folder
    from_depth: float = 0.67  # the layers that are averaged, as shares of all the layers
    to_depth: float = 0.92
    marking: str = "{}"  # what is written for an argument
    prompt: str = "The {e1} {mask} the {e2}."  # follows the sentence


@dataclass(frozen=True)
class Rules:
    """RIPPER."""

    min_support: int = 2
    max_conditions: int = 6


@dataclass(frozen=True)
class Tree:
    """A C4.5-style decision tree."""

    confidence: float = 0.25
    min_leaf: int = 2


@dataclass(frozen=True)
class MultiWaySvm:
    """One SVM over all relations, and then one for the direction of each."""

    cost: float = 1.0


@dataclass(frozen=True)
class BinarySvms:
    """An SVM for each relation. The likeliest answers, if it reaches `threshold`."""

    cost: float = 1.0
    degree: int = 1
    threshold: float = 0.5
    order: Literal["text", "roles"] = "text"
    choose_features: bool = False


@dataclass(frozen=True)
class Vote:
    """Earlier steps vote: on the label, or with `each_relation` on every yes or no apart."""

    of: tuple[str, ...] = ()
    each_relation: bool = False


Learner = Rules | Tree | MultiWaySvm | BinarySvms | Vote


class Cited(NamedTuple):
    """A name, and where the recipe has it."""

    name: str
    where: Location | None = None


@dataclass(frozen=True)
class FeatureSet:
    """Cues and templates that are kept or dropped together, or one earlier step's estimate."""

    name: str
    cues: tuple[Cited, ...] = ()
    wordnet_layers: int | None = None  # the deepest hypernym that may fill a slot
    is_estimate: bool = False  # then `name` is the step's id


@dataclass(frozen=True)
class Step:
    id: str
    learner: Learner
    predicts: Target = "label"
    features: tuple[FeatureSet, ...] = ()
    select: Literal["all", "cfs"] = "all"
    where: Location | None = field(default=None, compare=False)

    @property
    def needs(self) -> list[str]:
        """The ids of the earlier steps that it builds on."""
        voters = self.learner.of if isinstance(self.learner, Vote) else ()
        return [*voters, *(own.name for own in self.features if own.is_estimate)]


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """With no `steps` the built-in pipeline runs."""

    name: str
    description: str = ""
    patterns: Path | None = None
    pipeline: Pipeline = field(default_factory=Pipeline)
    encoder: Encoding | None = None  # for the pipeline's fallback
    steps: Sequence[Step] = ()
    answer: str = ""  # the step whose labels are the model's
    keep: Sequence[str] = ()  # steps to train although the answer does not need them
    heads: Literal["syntactic", "last-noun"] = "syntactic"
    folds: int = 10

    def needed_steps(self) -> list[Step]:
        """In the order in which they must be trained."""
        wanted = {self.answer, *self.keep}
        for step in reversed(self.steps):
            if step.id in wanted:
                wanted.update(step.needs)
        return [step for step in self.steps if step.id in wanted]
