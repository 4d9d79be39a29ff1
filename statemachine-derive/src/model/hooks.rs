//! From the names in attributes to the hooks they mean.

use proc_macro2::Ident;

use crate::errors::Errors;
use crate::parse::Hook;
use crate::suggest;
use crate::tokens::unraw;

/// The hook of this name. If there is none, the error suggests those that are `wanted`.
pub fn find_hook<'a>(
    name: &Ident,
    noun: &str,
    wanted: &dyn Fn(&Hook) -> bool,
    hooks: &'a [Hook],
    errors: &mut Errors,
) -> Option<&'a Hook> {
    let named = |name: &str| hooks.iter().find(|hook| unraw(&hook.name) == name);
    named(&unraw(name)).or_else(|| {
        let names: Vec<String> =
            hooks.iter().filter(|hook| wanted(hook)).map(|hook| unraw(&hook.name)).collect();
        let known: Vec<&str> = names.iter().map(String::as_str).collect();
        suggest::unknown(name, noun, &known, errors).and_then(named)
    })
}
