//! `Default`, with errors that say why the machine has to build a state by itself.

macro_rules! built_by_default {
    ($Role:ident, $message:literal, $($note:literal),+) => {
        #[diagnostic::on_unimplemented(message = $message, $(note = $note),+)]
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
    "a parent begins in its first child: reorder `children(..)`, if `{Other}` should begin in another",
    "if it should begin in `{Self}`, implement `Default` with the values that it should start from"
);

built_by_default!(
    MissingParent,
    "this enters `{Other}`, whose parent `{Self}` does not implement `Default`",
    "put `#[derive(Default)]` on `{Self}`, or enter `{Self}` itself, with its data"
);

built_by_default!(
    RememberedChild,
    "`{Other}` can begin in any child, and `{Self}` does not implement `Default`",
    "put `#[derive(Default)]` on `{Self}`: a `history` remembers which child ran, but not its data"
);

built_by_default!(
    TriggerTarget,
    "a trigger of `{Other}` enters `{Self}`, which does not implement `Default`",
    "give its fields here, as in `{Self} {{ .. }}`, or put `#[derive(Default)]` on `{Self}`"
);
