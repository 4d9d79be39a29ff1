//! Checks the hook that an `on` names, and the number of its patterns.

use proc_macro2::{Ident, TokenStream};

use super::Checker;
use crate::errors::listed;
use crate::parse::{Hook, Trigger};
use crate::tokens::unraw;

impl<'a> Checker<'a> {
    /// Also replaces a typo in the hook's name.
    pub(super) fn check_hook(&mut self, trigger: &mut Trigger) -> bool {
        let Trigger::On { hook: name, patterns, .. } = trigger else { return true };
        let Some(hook) = self.awaited_hook(name) else { return false };
        let span = name.span();
        *name = hook.name.clone();
        name.set_span(span);
        patterns.as_ref().is_none_or(|patterns| self.check_count(name, patterns, hook))
    }

    fn awaited_hook(&mut self, name: &Ident) -> Option<&'a Hook> {
        let is_declared = self.options.hook(&unraw(name)).is_some_and(|hook| !hook.decides);
        if let Some(help) = instead_of_built_in(&unraw(name)).filter(|_| !is_declared) {
            self.errors.at(name.span(), format!("`on` cannot wait for `{name}`"), help);
            return None;
        }
        let noun = "update or event hook";
        let hook = self.options.resolve_hook(name, noun, &Hook::is_update_or_event, self.errors)?;
        if !hook.is_update_or_event() {
            let problem = format!("`{name}` is a {} hook, which takes no step", hook.kind.word());
            let help = "name an update or event hook, or write `when(condition, edge)`";
            self.errors.at(name.span(), problem, help);
            return None;
        }
        Some(hook)
    }

    fn check_count(&mut self, name: &Ident, patterns: &[TokenStream], hook: &Hook) -> bool {
        let (given, wanted) = (patterns.len(), hook.params.len());
        let rests = patterns.iter().filter(|pattern| pattern.to_string() == "..").count();
        if given == wanted || rests == 1 && given <= wanted + 1 {
            return true;
        }
        let problem = format!(
            "`{name}` has {}, and this has {}",
            counted(wanted, "parameter"),
            counted(given, "pattern")
        );
        let params = listed(hook.params.iter().map(|param| &param.name));
        let help = match wanted {
            0 => format!("write just `{name}`"),
            1 if given == 0 => format!("write just `{name}`, or a pattern for {params}"),
            1 => format!("write one for {params}; for a choice of values, join them with `|`"),
            _ => format!("write one for each of {params}, with `_` for any value"),
        };
        self.errors.at(name.span(), problem, help);
        false
    }
}

/// What to write in place of an `on` for a hook that every machine has.
fn instead_of_built_in(hook: &str) -> Option<&'static str> {
    Some(match hook {
        "enter" | "resume" | "decide" => "write `when(condition, edge)`, which is asked on arrival",
        "exit" | "pause" => {
            "a step cannot begin in the middle of another; name an update or event hook"
        }
        "receive" => "take the edge in the state's `receive`",
        _ => return None,
    })
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
