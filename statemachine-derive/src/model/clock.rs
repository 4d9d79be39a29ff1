//! The clock, and the field in which each timed state keeps its time.

use proc_macro2::{Ident, Span};
use quote::quote_spanned;
use syn::{Fields, Generics, Type, Variant, parse_quote};

use super::attrs::EnumAttrs;
use super::data::path_of;
use super::options::find_hook;
use crate::errors::{Errors, error};
use crate::parse::{Declared, Hook, HookKind, Options};
use crate::suggest;
use crate::tokens::{generated_at, last_segment, mentioned_names, spelling, unraw};

pub struct Clock {
    /// `None` after a mistake.
    pub hook: Option<Ident>,
    /// `None` if it counts calls.
    pub param: Option<Ident>,
    pub ty: Type,
    pub span: Span,
}

impl Clock {
    pub fn resolve(options: &Options, errors: &mut Errors) -> Option<Self> {
        let written = options.clock.as_ref()?;
        let span = written.param.as_ref().unwrap_or(&written.hook).span();
        let unknown = Type::Verbatim(quote_spanned!(span=> __NotUnderstood));
        let mut clock = Self { hook: None, param: None, ty: unknown, span };
        let wanted = |hook: &Hook| hook.kind == HookKind::Update && !hook.decides;
        let Some(hook) = find_hook(&written.hook, "update hook", &wanted, &options.hooks, errors)
        else {
            return Some(clock);
        };
        if !wanted(hook) {
            let problem = format!("a clock follows an update hook, and `{}` is none", hook.name);
            errors.at(written.hook.span(), problem, "write it like `clock = update.dt`");
            return Some(clock);
        }
        if let Some(name) = &written.param {
            let params = || hook.params.iter().chain(&options.context);
            let names: Vec<String> = params().map(|param| unraw(&param.name)).collect();
            let known: Vec<&str> = names.iter().map(String::as_str).collect();
            let written = unraw(name);
            let meant = match known.contains(&written.as_str()) {
                true => Some(written.as_str()),
                false => suggest::unknown(name, "parameter", &known, errors),
            };
            let Some(param) = params().find(|param| Some(unraw(&param.name).as_str()) == meant)
            else {
                return Some(clock);
            };
            if matches!(param.ty, Type::Reference(_) | Type::ImplTrait(_)) {
                let problem = format!("a clock cannot count in `{}`", spelling(&param.ty));
                errors.at(span, problem, "pass the time itself, such as `dt: f32`, and name that");
                return Some(clock);
            }
            (clock.param, clock.ty) = (Some(param.name.clone()), param.ty.clone());
        } else {
            clock.ty = parse_quote!(::core::primitive::u32);
        }
        clock.hook = Some(hook.name.clone());
        Some(clock)
    }

    /// The fields of `variant`, if it has none and is timed.
    pub fn fields_for(
        &self,
        variant: &Variant,
        attrs: &EnumAttrs,
        generics: &Generics,
        errors: &mut Errors,
    ) -> Option<Fields> {
        let declarations = variant.attrs.iter().filter(|attr| attr.path().is_ident("state"));
        let declarations: Vec<_> = declarations.cloned().collect();
        let timed = Declared::parse(&declarations, &mut Errors::default()).timed;
        let span = timed.filter(|_| variant.fields.is_empty())?;

        let (name, mut ty) = (&variant.ident, self.ty.clone());
        let is_float =
            path_of(&ty).is_some_and(|path| path.is_ident("f32") || path.is_ident("f64"));
        let mut names = attrs.derives.iter().map(last_segment);
        let problem =
            |why| format!("`{name}` gets a field `elapsed: {}`, {why}", spelling(&self.ty));
        if let Some(derive) =
            names.find(|name| is_float && ["Eq", "Ord", "Hash"].contains(&name.as_str()))
        {
            let help = "remove that derive from the enum, or count in a `Duration` or an integer";
            ty =
                errors.unknown_type(error(span, problem(format!("which is not `{derive}`")), help));
        } else if generics
            .type_params()
            .any(|param| mentioned_names(&ty).contains(&unraw(&param.ident)))
        {
            let help = format!("declare it: `{name} {{ elapsed: {} }}`", spelling(&ty));
            ty = errors.unknown_type(error(
                span,
                problem("which cannot be generic".to_owned()),
                help,
            ));
        }
        let field = Ident::new("elapsed", generated_at(span));
        // With its default, the state loads from saves that were made before it was timed.
        let default = attrs.accepts_serde.as_ref().map(|_| quote::quote!(#[serde(default)]));
        Some(Fields::Named(parse_quote!({
            /// The time that this state has run.
            #default
            #field: #ty
        })))
    }
}

/// Says whether a timed state with these `fields` can keep its time.
pub fn check(
    name: &Ident,
    fields: Option<&Fields>,
    timed: Span,
    clock: Option<&Clock>,
    errors: &mut Errors,
) -> bool {
    let Some(clock) = clock else {
        let help =
            "add `clock = update.dt` to `#[machine(..)]`, or `clock = update` to count calls";
        errors.at(timed, "a timer needs a clock", help);
        return false;
    };
    let is_elapsed =
        |field: &syn::Field| field.ident.as_ref().is_some_and(|it| unraw(it) == "elapsed");
    let has_field = fields.is_none_or(|fields| fields.iter().any(is_elapsed));
    if !has_field && clock.hook.is_some() {
        let ty = spelling(&clock.ty).replace("::core::primitive::", "");
        let problem = format!("`{name}` is timed, but has no field `elapsed` to keep its time in");
        errors.at(timed, problem, format!("add the field `elapsed: {ty}`"));
    }
    has_field && clock.hook.is_some()
}
