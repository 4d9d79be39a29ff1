//! `Default`, with errors that say why the machine has to build a state by itself.

macro_rules! built_by_default {
    ($Role:ident, $message:literal, $note:literal) => {
        #[diagnostic::on_unimplemented(message = $message, note = $note)]
        #[diagnostic::on_unimplemented(label = "nothing says how to build `{Self}`")]
        #[doc(hidden)]
        pub trait $Role<Other> {
            fn build() -> Self;
        }

        #[diagnostic::do_not_recommend]
        impl<S: Default, Other> $Role<Other> for S {
            #[inline]
            fn build() -> Self {
                Self::default()
            }
        }
    };
}

built_by_default!(
    FirstChild,
    "this enters `{Other}`, whose first child `{Self}` does not implement `Default`",
    "put `#[derive(Default)]` on `{Self}`, or list a unit state first in `children(..)`"
);

built_by_default!(
    MissingParent,
    "this enters `{Other}`, whose parent `{Self}` does not implement `Default`",
    "put `#[derive(Default)]` on `{Self}`, or enter `{Self}` itself, with its data"
);

built_by_default!(
    TimerTarget,
    "the timer of `{Other}` enters `{Self}`, which does not implement `Default`",
    "put `#[derive(Default)]` on `{Self}`, or write `timed` and take the edge in a hook"
);
