//! The code of a list of triggers: a block that says whether the turn goes on.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::built::by_default;
use super::scope::Scope;
use super::{reading, timers};
use crate::expression::mention;
use crate::model::path_of;
use crate::parse::{Deed, Fields, Trigger, Value};
use crate::plan::{Data, Hook, Plan, Role, Rule, Verb, Way};
use crate::tokens::{generated_at, refill, relocate, unraw};

/// The triggers of one state, or of `any(..)`, in the function for one hook.
///
/// That function has `__reply` and the hook's parameters. A state's also has its parents, `__seat`
/// and, for the clock's hook, `__spare`. That of `any(..)` has `__stack`.
pub struct Triggers<'a> {
    pub plan: &'a Plan,
    pub hook: &'a Hook,
    pub state: Option<usize>,
    /// The function's receiver.
    pub this: Ident,
}

impl<'a> Triggers<'a> {
    /// The triggers that are declared with `word`, and asked in this hook.
    pub fn rules(&self, word: &'a str) -> impl Iterator<Item = &'a Rule> + use<'a> {
        let number = self.hook.number;
        let rules = self.plan.rules_of(self.state).iter();
        rules
            .filter(move |rule| rule.written.trigger.word() == word && rule.hooks.contains(&number))
    }

    /// Asks `rules` in order. The first that holds ends the list, even if it takes no step.
    pub fn list(&self, rules: impl Iterator<Item = &'a Rule>) -> Option<TokenStream> {
        // An event that an `on` has answered goes no further, but an update does.
        let goes_on = matches!(self.hook.role, Role::Update);
        let rules: Vec<_> =
            rules.map(|rule| self.rule(rule, quote!(break 'list #goes_on;))).collect();
        rules.first().map(|_| quote!(('list: { #(#rules)* true })))
    }

    /// Asks `when`s of `any(..)`. One that finds its target there hides only the later ones that
    /// are no pushes, or nothing if it is a push itself.
    pub fn any_whens(&self, rules: impl Iterator<Item = &'a Rule>) -> Option<TokenStream> {
        let rule = |rule: &Rule| match self.plan.pushes_by(rule) {
            true => self.rule(rule, quote!()),
            false => {
                let rule = self.rule(rule, quote!(__is_hidden = true;));
                quote!(if !__is_hidden #rule)
            }
        };
        let rules: Vec<_> = rules.map(rule).collect();
        rules.first().map(|_| quote!(('list: { let mut __is_hidden = false; #(#rules)* true })))
    }

    /// A block that takes the step if `rule` holds. If it holds but takes none, `otherwise` runs.
    fn rule(&self, rule: &Rule, otherwise: TokenStream) -> TokenStream {
        let Self { plan, .. } = self;
        let (way, stepped) = (rule.edge.map(|it| plan.edges[it].way), quote!(break 'list false;));
        if !matches!(way, Some(Way::Enter(_, to)) if plan.states[to].has_fields) {
            return self.ask(rule, &stepped, &otherwise);
        }
        // The target may be large, so it gets a frame of its own. Without optimization, the turn's
        // would have room for the targets of all its triggers.
        let holds = quote!(break 'rule true;);
        let code = self.ask(rule, &holds, &holds);
        let body = plan.succeed_with(quote!('rule: { #code false }));
        let (returns, question_mark) =
            (plan.returns_fallibly(Some(quote!(__sm::bool))), plan.question_mark());
        quote!({
            if (|| #returns { #body })() #question_mark {
                if !__sm::Reply::is_none(__reply) { #stepped }
                #otherwise
            }
        })
    }

    /// A block that, if `rule` holds, takes its step and runs `stepped`, or else runs `otherwise`.
    fn ask(&self, rule: &Rule, stepped: &TokenStream, otherwise: &TokenStream) -> TokenStream {
        let Self { plan, hook, this, .. } = self;
        let (written, traits) = (&rule.written, self.state.map(|it| (plan.traits_of(it), true)));
        let (value, bindings) = (written.deed.value(), written.bindings());
        let mut scope = Scope::new(plan, traits, &hook.params, this, &written.expressions());
        // Errors in a value are at their best if it keeps the user's hygiene, as it can where
        // no pattern holds a borrow.
        let mut bind_value = TokenStream::new();
        if bindings.is_empty() {
            bind_value = scope.bind_exclusive(&|name| mention(&value, name).is_some());
        } else {
            scope = scope.with_value(&value, &bindings);
        }

        let step = rule.edge.map(|edge| {
            let is_needed = self.is_needed(rule).unwrap_or(quote!(true));
            let step = self.step(rule, edge, &scope);
            quote!(if #is_needed { #bind_value #step #stepped })
        });
        let mut code = quote!(#step #otherwise);
        for test in written.trigger.condition().iter().flat_map(|it| it.tests.iter().rev()) {
            let head = match test.pattern.as_ref().map(|pattern| scope.pattern(pattern)) {
                Some(pattern) => {
                    let expression = reading::unchecked(&scope, &test.expression);
                    quote!(let #pattern = #expression)
                }
                None => reading::condition(&scope, &test.expression, &bindings),
            };
            code = quote!(if #head { #code });
        }
        code = self.matching(written.trigger.patterns(), &scope, code);

        let reads_self = written.trigger.condition().and_then(|it| mention(&it.written, "self"));
        let (bind, bind_self) = (scope.bind_shared(), reads_self.map(|_| scope.bind_self(this)));
        quote!({ #bind #bind_self #code })
    }

    /// Runs `code` if the hook's own parameters match `patterns`.
    fn matching(&self, patterns: &[TokenStream], scope: &Scope, code: TokenStream) -> TokenStream {
        let params = self.hook.params[..self.hook.own_params].iter().map(|param| {
            let name = &param.name;
            if param.is_exclusive { quote!(&*#name) } else { quote!(#name) }
        });
        let patterns: Vec<_> = patterns.iter().map(|pattern| scope.pattern(pattern)).collect();
        match &patterns[..] {
            [] => quote!(if true { #code }),
            [pattern] if self.hook.own_params == 1 && pattern.to_string() != ".." => {
                quote!(match #(#params)* { #pattern => { #code } _ => {} })
            }
            _ => quote!(match (#(#params,)*) { (#(#patterns,)*) => { #code } _ => {} }),
        }
    }

    /// The condition on the stack under which `rule` takes its step, if there is one.
    fn is_needed(&self, rule: &Rule) -> Option<TokenStream> {
        let Self { plan, hook, .. } = self;
        let Way::Enter(verb, to) = plan.edges[rule.edge?].way else { return None };
        let (target, name) = (plan.id_of(to), verb_name(verb));
        let is_when = matches!(rule.written.trigger, Trigger::When(_));
        let accepts = quote!(__sm::Stack::accepts(__stack, __sm::Verb::#name, #target));
        match self.state {
            None if is_when => Some(quote!(!__sm::Stack::holds(__stack, #target) && #accepts)),
            None => Some(accepts),
            Some(_) if verb.adds_layer() && matches!(hook.role, Role::Update) => {
                Some(quote!(!__sm::Seat::is_covered(__seat)))
            }
            Some(_) if is_when && rule.descendant.is_some() => {
                Some(quote!(!__sm::Seat::is_active(__seat, #target)))
            }
            Some(_) => None,
        }
    }

    /// Evaluates the value of `rule`, and leaves its edge in `__reply`.
    fn step(&self, rule: &Rule, index: usize, scope: &Scope) -> TokenStream {
        let Self { plan, hook, .. } = self;
        let (machine, edge, number) = (&plan.ty, &plan.edges[index], index as u32);
        let (cause, timer) = match (&rule.written.trigger, self.state) {
            (Trigger::After { .. }, Some(state)) => {
                let outlasts = edge.pushes() || rule.descendant.is_some();
                (quote!(__sm::Cause::AFTER), timers::fire(plan, state, &self.this, outlasts))
            }
            (Trigger::When(_), _) => (quote!(__sm::Cause::WHEN), quote!()),
            (Trigger::On { .. } | Trigger::After { .. }, _) => (hook.cause.clone(), quote!()),
        };
        let typed = |ty: TokenStream, value: TokenStream| quote!(let __value: #ty = #value;);
        let next = match self.state {
            Some(_) => quote!(<__sm::Next<#machine, Self>>),
            None => quote!(__sm::AnyState),
        };
        let (value, next) = match (&rule.written.deed, edge.way) {
            (Deed::Enter(_, name, value), Way::Enter(_, to)) => {
                let ty = relocate(&plan.states[to].ty, name.span());
                let value = typed(ty, self.target(to, name, value, scope));
                return quote!(#value #timer __sm::Reply::enter::<#number>(__reply, #cause, __value););
            }
            (Deed::GotoInto(name), Way::Enter(_, to)) => {
                let target = &plan.states[to].ty;
                (quote!(), relocate(quote!(#next::goto_into::<#target>()), name.span()))
            }
            (Deed::Pop(Some((ty, value))), _) => {
                (typed(quote!(#ty), scope.value(value)), quote!(#next::pop_with::<#ty>(__value)))
            }
            (Deed::Quit(Some(value)), _) => {
                let output = plan.output.to_token_stream();
                (typed(output, scope.value(value)), quote!(#next::quit_with(__value)))
            }
            (_, Way::Pop) => (quote!(), quote!(#next::pop())),
            (_, Way::Quit | Way::Enter(..)) => (quote!(), quote!(#next::quit())),
        };
        quote!(#value #timer __sm::Reply::fire::<#number, _>(__reply, #cause, || #next);)
    }

    /// The state `to`, which is written as `name`.
    fn target(&self, to: usize, name: &Ident, value: &Value, scope: &Scope) -> TokenStream {
        let Fields { braces, given, has_base } = match value {
            Value::Default => return by_default(self.plan, to).unwrap_or_default(),
            Value::Whole(value) => return scope.value(value),
            Value::Fields(fields) => fields,
        };
        let path = match &self.plan.states[to].data {
            Data::Struct(generated) => relocate(&generated.name, name.span()),
            Data::Own(field) => relocate(without_arguments(&field.ty), name.span()),
        };
        let (fields, values): (Vec<_>, Vec<_>) = timers::fresh_fields(self.plan, to)
            .into_iter()
            .filter(|(field, _)| given.iter().all(|it| unraw(it) != *field))
            .map(|(field, value)| (Ident::new(field, generated_at(name.span())), value))
            .unzip();
        if *has_base && !fields.is_empty() {
            // With the time of `..*self`, the new timer would be due on every update. Fields put in
            // the braces could leave the base nothing to give, which clippy reports.
            let built = scope.value(&quote!(#path #braces));
            return quote!({ let mut __value = #built; #(__value.#fields = #values;)* __value });
        }
        let written = braces.stream();
        let filled = refill(braces, quote!(#(#fields: #values,)* #written));
        scope.value(&quote!(#path #filled))
    }
}

fn verb_name(verb: Verb) -> Ident {
    match verb {
        Verb::Goto => format_ident!("Goto"),
        Verb::Push => format_ident!("Push"),
        Verb::Reset => format_ident!("Reset"),
    }
}

/// `ty` as it can begin a struct expression, which infers its generic arguments.
fn without_arguments(ty: &syn::Type) -> TokenStream {
    let Some(mut path) = path_of(ty).cloned() else { return ty.to_token_stream() };
    path.segments.iter_mut().for_each(|segment| segment.arguments = syn::PathArguments::None);
    path.to_token_stream()
}
