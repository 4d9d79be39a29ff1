//! The clock, and the field in which each timed state keeps its time.

use proc_macro2::{Ident, Span};
use quote::quote;
use syn::{Error, Fields, LitFloat, Type, parse_quote};

use super::attrs::EnumAttrs;
use super::data::{Data, is_float, is_primitive};
use super::generics;
use crate::errors::{Errors, error};
use crate::handoff::Input;
use crate::parse::{self, Declared, Hook, Options};
use crate::recovery::{is_unknown_type, unknown_type};
use crate::suggest;
use crate::tokens::{generated_at, last_segment, mentioned_names, same_name, spelling, unraw};

/// The fields of a timer. Only one with `once(..)` has the second.
pub const TIMER_FIELDS: [&str; 2] = ["elapsed", "duration"];

pub struct Clock {
    /// `None` after a mistake.
    pub hook: Option<Ident>,
    /// `None` if it counts calls.
    pub param: Option<Ident>,
    pub ty: Type,
}

impl Clock {
    /// A machine with a timer always gets one, so that its states have their `elapsed`.
    pub fn resolve(
        options: &Options,
        input: &Input,
        states: &[Declared],
        attrs: &EnumAttrs,
        errors: &mut Errors,
    ) -> Option<Self> {
        let Some(written) = &options.clock else {
            let timed = states.iter().find_map(|state| state.timed)?;
            if !options.spoiled {
                let help = "add `clock = update.dt` to `#[machine(..)]`, or `clock = update` to count calls";
                errors.at(timed, "a timer needs a clock", help);
            }
            return Some(Self::stopped(timed));
        };
        // Where the hooks are not known, the clock may well be right.
        let found = if options.lacks_signatures { None } else { find(written, options, errors) };
        let checked = found.and_then(|clock| {
            let fit = clock.check_durations(states).and(clock.check_fields(input, states, attrs));
            fit.map(|()| clock).map_err(|error| errors.push(error)).ok()
        });
        Some(checked.unwrap_or_else(|| Self::stopped(written.hook.span())))
    }

    fn stopped(span: Span) -> Self {
        Self { hook: None, param: None, ty: unknown_type(span) }
    }

    /// Seconds on a clock that counts calls are one mistake, however many timers have them.
    fn check_durations(&self, states: &[Declared]) -> Result<(), Error> {
        let (Some(hook), None) = (&self.hook, &self.param) else { return Ok(()) };
        let mut durations = states.iter().filter_map(|state| state.after.as_ref());
        let seconds = durations.find_map(|it| syn::parse2::<LitFloat>(it.expression.clone()).ok());
        let Some(seconds) = seconds else { return Ok(()) };
        let problem = format!("`clock = {hook}` counts calls, so a duration is a whole number");
        let help = format!("to count time, name the parameter that holds it: `clock = {hook}.dt`");
        Err(error(seconds.span(), problem, help))
    }

    /// Whether the macro can add `elapsed` to the timed states that have no fields.
    fn check_fields(
        &self,
        input: &Input,
        states: &[Declared],
        attrs: &EnumAttrs,
    ) -> Result<(), Error> {
        let mut variants = input.variants.iter().zip(states).filter(|it| it.0.fields.is_empty());
        let bare = variants.find_map(|(variant, state)| Some((&variant.ident, state.timed?)));
        let Some((name, timed)) = bare else { return Ok(()) };
        let ty = self.type_name();
        let refuse = |why: &str, help: &str| {
            Err(error(timed, format!("`{name}` gets a field `elapsed: {ty}`, which {why}"), help))
        };
        let mut derives = attrs.derives.iter().map(last_segment);
        let exact = derives.find(|derive| ["Eq", "Ord", "Hash"].contains(&derive.as_str()));
        if let Some(derive) = exact.filter(|_| is_float(&self.ty)) {
            let help = "remove that derive from the enum, or count in a `Duration` or an integer";
            return refuse(&format!("is not `{derive}`"), help);
        }
        let mentioned = mentioned_names(&self.ty);
        if input.generics.params.iter().any(|param| mentioned.contains(&generics::name(param))) {
            return refuse(
                "cannot be generic",
                &format!("declare it: `{name} {{ elapsed: {ty} }}`"),
            );
        }
        Ok(())
    }

    /// The fields of a timed state whose variant has none.
    pub fn fields(&self, timed: Span, is_once: bool) -> Fields {
        let [elapsed, duration] = TIMER_FIELDS.map(|name| Ident::new(name, generated_at(timed)));
        let ty = &self.ty;
        let duration = is_once.then(|| {
            quote! {
                /// How long this state waits, once that has been drawn.
                #duration: ::core::option::Option<#ty>
            }
        });
        Fields::Named(parse_quote!({
            /// The time that this state has run.
            #elapsed: #ty,
            #duration
        }))
    }

    /// Says whether a timed state with this `data` has the fields that its timer needs.
    pub fn fits(&self, data: &Data, timed: Span, is_once: bool, errors: &mut Errors) -> bool {
        let (name, fields) = match data {
            _ if self.hook.is_none() => return false,
            // rustc will say if it lacks a field.
            Data::Own(_) => return true,
            Data::Struct(generated) => (&generated.name, &generated.fields),
        };
        let [elapsed, duration] = TIMER_FIELDS.map(|name| {
            let is_it =
                |field: &&syn::Field| field.ident.as_ref().is_some_and(|it| unraw(it) == name);
            fields.iter().find(is_it).map(|field| &field.ty)
        });
        let ty = self.type_name();
        let fits = |own: &Type| spelling(own) == ty || ty == "f32" && spelling(own) == "f64";
        match (elapsed, duration) {
            // Unnamed fields have been reported.
            (None, _) if matches!(fields, Fields::Unnamed(_)) => {}
            (None, _) => {
                let problem =
                    format!("`{name}` is timed, but has no field `elapsed` to keep its time in");
                let more = if is_once && duration.is_none() {
                    format!(", and `duration: Option<{ty}>`")
                } else {
                    String::new()
                };
                errors.at(timed, problem, format!("add the field `elapsed: {ty}`{more}"));
            }
            (Some(own), _) if self.is_primitive() && is_primitive(own) && !fits(own) => {
                let problem = format!("the clock counts in `{ty}`, and `elapsed` must too");
                errors.over(own, problem, format!("write `elapsed: {ty}`"));
            }
            (Some(_), None) if is_once => {
                let problem =
                    format!("`{name}` has no field `duration` to keep the value of `once(..)` in");
                errors.at(timed, problem, format!("add the field `duration: Option<{ty}>`"));
            }
            (Some(_), Some(own)) if is_once && is_primitive(own) => {
                let problem =
                    "`once(..)` keeps its value in `duration`, which is `None` until then";
                errors.over(own, problem, format!("write `duration: Option<{ty}>`"));
            }
            (Some(_), _) => return true,
        }
        false
    }

    fn is_primitive(&self) -> bool {
        self.param.is_none() || is_primitive(&self.ty)
    }

    fn type_name(&self) -> String {
        if self.param.is_some() { spelling(&self.ty) } else { "u32".to_owned() }
    }
}

/// The clock that `written` names. If there is none, that has been reported.
fn find(written: &parse::Clock, options: &Options, errors: &mut Errors) -> Option<Clock> {
    let parse::Clock { hook: name, param } = written;
    let has_param = |hook: &&Hook| hook.params.iter().any(|param| same_name(&param.name, name));
    let owner = options.hooks.iter().find(has_param).filter(|hook| hook.is_update());
    if let (None, Some(hook)) = (options.hook(&unraw(name)), owner) {
        let help = format!("write `clock = {}.{name}`", hook.name);
        errors.at(name.span(), "a clock names its hook, and then the parameter", help);
        return None;
    }
    let hook = options.resolve_hook(name, "update hook", &Hook::is_update, errors)?;
    if !hook.is_update() {
        let problem = format!("a clock follows an update hook, and `{}` is none", hook.name);
        errors.at(name.span(), problem, "write it like `clock = update.dt`");
        return None;
    }
    let hook_name = Some(hook.name.clone());
    let Some(name) = param else {
        let ty = parse_quote!(::core::primitive::u32);
        return Some(Clock { hook: hook_name, param: None, ty });
    };
    let params = || hook.params.iter().chain(&options.context);
    let named = |name: &str| params().find(|param| unraw(&param.name) == name);
    let param = match named(&unraw(name)) {
        Some(param) => param,
        // A parameter that was not understood may be the one.
        None if params().any(|param| is_unknown_type(&param.ty)) => return None,
        None => {
            let known: Vec<String> = params().map(|param| unraw(&param.name)).collect();
            named(suggest::unknown(name, "parameter", &known, errors)?)?
        }
    };
    if matches!(param.ty, Type::Reference(_) | Type::ImplTrait(_)) {
        let problem = format!("a clock cannot count in `{}`", spelling(&param.ty));
        errors.at(name.span(), problem, "pass the time itself, such as `dt: f32`, and name that");
        return None;
    }
    let (name, ty) = (param.name.clone(), param.ty.clone());
    (!is_unknown_type(&ty)).then_some(Clock { hook: hook_name, param: Some(name), ty })
}
