//! Reads `#[machine(..)]` and `#[state(..)]`.
//!
//! Nothing here fails. A mistake is reported, and parsing carries on with the likeliest meaning,
//! or marks its result as `spoiled` when there is none.

mod advice;
mod clock;
mod edges;
mod hooks;
mod id;
mod list;
mod options;
mod separators;
mod state;
mod triggers;

pub use clock::Clock;
pub use edges::Target;
pub use hooks::{Hook, HookKind, Param};
pub use list::{items_of, split as split_list};
pub use options::Options;
pub use separators::repair as repair_separators;
pub use state::{Declared, HISTORY_HELP, POP_HELP, Transparent, WORDS as STATE_WORDS};
pub use triggers::{Condition, Deed, Duration, Fields, Rule, Trigger, Value};
