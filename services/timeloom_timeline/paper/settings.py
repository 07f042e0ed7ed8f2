"""What a training run can vary. The sizes and margins are those of Table 3."""

from typing import Literal

from pydantic import BaseModel, Field

from timeloom_timeline.solver.links import MARGIN, MIN_DURATION

Kind = Literal["s-tlm", "c-tlm"]
# Lτ, Lτce, Lτh and L*.
Loss = Literal["plain", "cross-entropy", "ranking", "combined"]

RANKING_MARGIN = 0.1  # m_h


class Settings(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    kind: Kind = "c-tlm"
    loss: Loss = "plain"
    seed: int = Field(0, ge=0)

    min_duration: float = Field(MIN_DURATION, gt=0)
    margin: float = Field(MARGIN, ge=0)
    ranking_margin: float = Field(RANKING_MARGIN, ge=0)
    dropout: float = Field(0.1, ge=0, lt=1)
    rnn_units: int = Field(25, gt=0)
    tag_size: int = Field(10, gt=0)

    softplus: bool = Field(True, description="Whether durations use softplus, or Eq. 1's max.")
    trim: bool = Field(True, description="Whether durations may be trimmed after training.")
    batch_links: int = Field(1000, gt=0, description="The most links of one document in a step.")
    learning_rate: float = Field(0.003, gt=0)
    averaging: float = Field(0.99, ge=0, lt=1, description="The decay of the weights' average.")
    patience: int | None = Field(None, gt=0, description="Epochs; by default, 100,000 links.")
    max_epochs: int = Field(1000, gt=0)
