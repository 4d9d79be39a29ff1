//! Lets generated code use a trait of the user's type if it has it, and do without if not.

use std::any::type_name;
use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::Deref;

use bevy_ecs::error::BevyError;

/// A method whose bound fails is passed over, and the call derefs to that of [`Without`].
#[doc(hidden)]
pub struct Probe<T>(Without<T>);

pub struct Without<T>(PhantomData<T>);

impl<T> Probe<T> {
    pub const NEW: Self = Self(Without(PhantomData));

    pub const fn of(_: &T) -> Self {
        Self::NEW
    }
}

impl<T> Deref for Probe<T> {
    type Target = Without<T>;

    fn deref(&self) -> &Without<T> {
        &self.0
    }
}

impl<T: Default> Probe<T> {
    pub fn by_default(&self) -> Option<T> {
        Some(T::default())
    }
}

impl<T: Debug> Probe<T> {
    pub fn hook_failed(&self, error: T) -> BevyError {
        format!("a hook failed with {error:?}").into()
    }
}

impl<T> Without<T> {
    pub fn by_default(&self) -> Option<T> {
        None
    }

    pub fn hook_failed(&self, _: T) -> BevyError {
        format!("a hook failed with a `{}`", type_name::<T>()).into()
    }
}
