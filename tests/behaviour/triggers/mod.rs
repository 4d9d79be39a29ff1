//! `when`, `on` and `after`, with their conditions and values.

mod guard;
