//! Catches the panic of a debug build at decisions that never settle, and lets all others pass.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::script::Fault;
use crate::subject::{Abort, Returned};

pub fn catch(call: impl FnOnce() -> Returned<Fault>) -> Returned {
    static SILENCED: Once = Once::new();
    SILENCED.call_once(silence);
    match panic::catch_unwind(AssertUnwindSafe(call)) {
        Ok(returned) => Ok(returned?),
        Err(payload) if is_unsettled(&*payload) => Err(Abort::Unsettled),
        Err(payload) => panic::resume_unwind(payload),
    }
}

/// Hundreds of these messages would bury that of a failure.
fn silence() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !is_unsettled(info.payload()) {
            print(info);
        }
    }));
}

fn is_unsettled(payload: &(dyn Any + Send)) -> bool {
    payload.downcast_ref::<String>().is_some_and(|text| text.contains("have not settled"))
}
