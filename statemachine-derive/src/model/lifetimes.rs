//! Lifetimes that cannot work where they are written.
//!
//! The generated code repeats each type in many places, and rustc would complain of every one.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Type;

use super::state::State;
use crate::errors::{Errors, error};
use crate::parse::Options;

pub fn check(options: &mut Options, states: &mut [State], errors: &mut Errors) {
    let on_edges = states.iter_mut().flat_map(|state| state.declared.carried_types());
    for ty in options.error.iter_mut().chain(&mut options.output).chain(on_edges) {
        if let Some(span) = elided_lifetime(ty.to_token_stream()) {
            let problem =
                "this value outlives the hook that makes it, so it needs a named lifetime";
            let help =
                "write `'static` or a lifetime of the enum, or use a type that owns its data";
            *ty = errors.unknown_type(error(span, problem, help));
        }
    }

    for param in &mut options.context {
        let Type::Reference(reference) = &param.ty else { continue };
        let (Some(lifetime), Some(_)) = (&reference.lifetime, reference.mutability) else {
            continue;
        };
        if lifetime.ident != "_" {
            let problem =
                format!("the first hook would keep `{}` for all of `{lifetime}`", param.name);
            let help = "leave the lifetime out, so that each hook borrows it in turn";
            param.ty = errors.unknown_type(error(lifetime.span(), problem, help));
        }
    }
}

/// A `&` without a lifetime, or a `'_`, before any function type, where those have a meaning.
fn elided_lifetime(tokens: TokenStream) -> Option<Span> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1).map_or_else(String::new, ToString::to_string);
        match token {
            TokenTree::Group(group) => match elided_lifetime(group.stream()) {
                None => {}
                found => return found,
            },
            _ => match (token.to_string().as_str(), next.as_str()) {
                // An array's length and a macro's input are no types.
                ("fn" | "Fn" | "FnMut" | "FnOnce" | ";" | "!", _) => return None,
                ("&", next) if next.starts_with('\'') => {}
                ("&", _) | ("'", "_") => return Some(token.span()),
                _ => {}
            },
        }
    }
    None
}
