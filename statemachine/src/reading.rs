//! Evaluates code that may only read, with errors that say what to write instead.
//!
//! The code is a closure, which is `Fn` unless it changes something. Were it merely given shared
//! references, the error would be rustc's, about a `&` that the user never wrote.

macro_rules! only_reads {
    ($Role:ident, $message:literal, $note:literal) => {
        #[diagnostic::on_unimplemented(message = $message, note = $note)]
        #[diagnostic::on_unimplemented(label = "this changes something, or moves it")]
        #[doc(hidden)]
        pub trait $Role<T> {
            fn read(self) -> T;
        }

        #[diagnostic::do_not_recommend]
        impl<T, F: Fn() -> T> $Role<T> for F {
            #[inline(always)]
            fn read(self) -> T {
                self()
            }
        }
    };
}

only_reads!(
    Condition,
    "a condition only reads, since it may be asked any number of times",
    "make the change in a hook, and test the result here"
);

only_reads!(
    PlainDuration,
    "a duration only reads, since it is evaluated anew at every check",
    "to draw a random wait, write `after(once(..), ..)`, which may change the context"
);

/// `self`, for code that cannot be a closure.
#[inline(always)]
pub fn shared<T>(state: &T) -> &T {
    state
}
