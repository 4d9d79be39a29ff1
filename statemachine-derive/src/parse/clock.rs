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
    /// Reads and reports `= update(dt)`, if that comes next. With a type, it would declare a hook
    /// named `clock`.
    pub fn parse_call(input: ParseStream, errors: &mut Errors) -> Option<Self> {
        let (hook, param): (Ident, Ident) = list::attempt(input, |input| {
            input.parse::<Token![=]>()?;
            Ok((input.parse()?, syn::parse2(list::parentheses(input).unwrap_or_default())?))
        })?;
        let help = format!("write `clock = {hook}.{param}`");
        errors.at(param.span(), "a clock names its hook's parameter after a dot", help);
        Some(Self { hook, param: Some(param) })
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
