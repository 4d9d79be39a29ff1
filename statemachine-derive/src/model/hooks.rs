//! From the names in attributes to the hooks they mean.

use proc_macro2::Ident;

use crate::errors::Errors;
use crate::parse::{Hook, Options};
use crate::suggest;
use crate::tokens::unraw;

impl Options {
    pub fn hook(&self, name: &str) -> Option<&Hook> {
        self.hooks.iter().find(|hook| unraw(&hook.name) == name)
    }

    /// The hook called `name`. If there is none, the error suggests one of those that are `wanted`,
    /// each a `noun`, and this gives the guess.
    pub fn resolve_hook(
        &self,
        name: &Ident,
        noun: &str,
        wanted: &dyn Fn(&Hook) -> bool,
        errors: &mut Errors,
    ) -> Option<&Hook> {
        self.hook(&unraw(name))
            .or_else(|| self.hook(suggest::unknown(name, noun, &self.hook_names(wanted), errors)?))
    }

    pub fn hook_names(&self, wanted: &dyn Fn(&Hook) -> bool) -> Vec<String> {
        self.hooks.iter().filter(|hook| wanted(hook)).map(|hook| unraw(&hook.name)).collect()
    }
}
