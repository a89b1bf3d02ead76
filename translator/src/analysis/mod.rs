//! What can be known of a program without changing it.

mod alignment;
mod cfg;
mod conditions;
mod constancy;
mod dominators;
mod findings;
mod float_ranges;
mod interval;
mod loop_counters;
mod pins;
mod ranges;
mod semidominators;
mod uniformity;
mod usage;
mod use_counts;
mod whole_floats;

pub(crate) use alignment::{common_divisor, divisor_of, lane_of, power_of_two_in, split_constant};
pub(crate) use cfg::{Block, Cfg, Rank};
pub(crate) use conditions::{mirror, relation};
pub(crate) use constancy::Constancy;
pub(crate) use dominators::{DominatorTree, Subtree};
pub(crate) use interval::{Interval, Relation};
pub(crate) use loop_counters::{Counter, last_test};
pub(crate) use ranges::Ranges;
pub(crate) use uniformity::find_varying;
pub(crate) use usage::{Usage, stored_variables, wide_views};
pub(crate) use use_counts::{Tally, UseCounts};
pub(crate) use whole_floats::may_hold_integer;
