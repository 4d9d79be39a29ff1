//! `clock = ..`.

use proc_macro2::Ident;
use syn::parse::{Parse, ParseStream};
use syn::{Result, Token};

use super::list;
use crate::errors::Errors;

/// `update` or `update.dt`.
pub struct Clock {
    pub hook: Ident,
    pub param: Option<Ident>,
}

impl Clock {
    /// Whether `= update(dt)` comes next. With a type, that would declare a hook named `clock`.
    pub fn is_call(input: ParseStream) -> bool {
        Self::call(&input.fork()).is_ok()
    }

    pub fn parse_call(input: ParseStream, errors: &mut Errors) -> Result<Self> {
        let (hook, param) = Self::call(input)?;
        let help = format!("write `clock = {hook}.{param}`");
        errors.at(param.span(), "a clock names its hook's parameter after a dot", help);
        Ok(Self { hook, param: Some(param) })
    }

    fn call(input: ParseStream) -> Result<(Ident, Ident)> {
        let hook = input.parse::<Token![=]>().and_then(|_| input.parse())?;
        Ok((hook, syn::parse2(list::parentheses(input).unwrap_or_default())?))
    }
}

impl Parse for Clock {
    fn parse(input: ParseStream) -> Result<Self> {
        let hook = input.parse()?;
        let param = input.parse::<Option<Token![.]>>()?.map(|_| input.parse()).transpose()?;
        if !list::at_item_end(input) && !input.peek(syn::Ident) {
            return Err(input.error("no plain name"));
        }
        Ok(Self { hook, param })
    }
}
