//! The hooks' parameters that a trigger names, which decide where it can be asked.

use proc_macro2::Ident;

use super::Checker;
use crate::expression::{free_mention, mention};
use crate::parse::{Hook, HookKind, Options, Rule, Trigger};
use crate::tokens::{same_name, unraw};

impl Checker<'_> {
    /// Refuses a parameter of a hook in which `rule` is not asked. rustc would only say that it
    /// cannot find the name.
    pub(super) fn check_params(&mut self, rule: &Rule) -> bool {
        let Options { hooks, context, clock, .. } = self.options;
        let is_asked_in = |hook: &&Hook| match &rule.trigger {
            Trigger::When(_) => hook.kind == HookKind::Update,
            Trigger::On { hook: name, .. } => same_name(name, &hook.name),
            // A mistake in the clock has its own error.
            Trigger::After { .. } => clock.as_ref().is_none_or(|clock| {
                clock.hook == hook.name || hooks.iter().all(|other| clock.hook != other.name)
            }),
        };
        let given = hooks.iter().filter(is_asked_in).flat_map(|hook| &hook.params).chain(context);
        let given: Vec<String> = given.map(|param| unraw(&param.name)).collect();
        let is_lacking = |name: &String| !given.contains(name) && !self.lenders.contains(name);
        let lacking = |name: &Ident| {
            Some(unraw(name)).filter(is_lacking).and_then(|name| read_by(rule, &name))
        };
        for hook in hooks.iter().filter(|hook| hook.is_update_or_event()) {
            let name = &hook.name;
            if let Some(param) = hook.params.iter().find_map(|param| lacking(&param.name)) {
                let problem = format!(
                    "`{param}` is a parameter of the hook `{name}`, and this `{}` is not asked there",
                    rule.trigger.word()
                );
                let help = format!(
                    "write `on({name} if condition, edge)`, or keep the value in the context"
                );
                self.errors.at(param.span(), problem, help);
                return false;
            }
            let is_whole = rule.trigger.condition().is_some_and(|it| *name == it.text());
            if let Some(written) = is_whole.then(|| lacking(name)).flatten() {
                let problem = format!("`{name}` is a hook, not a condition");
                self.errors.at(written.span(), problem, format!("write `on({name}, ..)`"));
                return false;
            }
        }
        true
    }

    /// Checks that some update has all the parameters that each `when`, and those before it, name.
    pub(super) fn check_updates(&mut self, rules: &[&Rule]) -> bool {
        let mut updates: Vec<&Hook> = updates(self.options).collect();
        for rule in rules.iter().filter(|rule| matches!(rule.trigger, Trigger::When(_))) {
            updates.retain(|hook| is_asked_before(rule, hook, self.options));
            if updates.is_empty() {
                let problem = "this trigger never fires: no one update has all the parameters that it and the `when`s before it name";
                let help =
                    "write `on(hook if condition, edge)`, with the hook whose parameter it reads";
                self.errors.at(rule.span, problem, help);
                return false;
            }
        }
        true
    }
}

fn updates(options: &Options) -> impl Iterator<Item = &Hook> {
    options.hooks.iter().filter(|hook| hook.kind == HookKind::Update)
}

/// Where `rule` surely reads a variable `name` that it does not bind itself.
fn read_by(rule: &Rule, name: &str) -> Option<Ident> {
    free_mention(&rule.expressions(), name).filter(|_| mention(&rule.bindings(), name).is_none())
}

/// Whether `hook` has every parameter of an update that `rule` names.
pub fn is_asked_before(rule: &Rule, hook: &Hook, options: &Options) -> bool {
    let (expressions, bindings) = (rule.expressions(), rule.bindings());
    let first_test = rule.trigger.condition().and_then(|condition| condition.tests.first());
    // After `let dt = ..` the name is no parameter, but in `let dt = dt * 2.0` it still is.
    let is_named = |name: &String| {
        first_test.is_some_and(|test| mention(&test.expression, name).is_some())
            || mention(&expressions, name).is_some() && mention(&bindings, name).is_none()
    };
    let names = updates(options).flat_map(|update| &update.params).map(|it| unraw(&it.name));
    names.filter(is_named).all(|name| hook.params.iter().any(|param| unraw(&param.name) == name))
}
