//! The user's code that may only read: conditions and plain durations.
//!
//! It gets shared references. Only where it calls a method through a name, as in `b.rng.roll()`, is
//! it a closure that gets the name as declared, so that the library can word the error.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::scope::Scope;
use crate::expression::shape::{ends, has_call, has_token, is_punct, is_word};
use crate::expression::{is_only_receiver, mention};
use crate::tokens::generated_at;

/// A condition without a `let`. `patterns` are those of its trigger.
pub fn condition(scope: &Scope, written: &TokenStream, patterns: &TokenStream) -> TokenStream {
    let as_bool = |code| quote!(if #code { true } else { false });
    checked(scope, written, patterns, quote!(Condition::<__sm::bool>), None, &as_bool)
}

pub fn duration(scope: &Scope, written: &TokenStream, ty: &syn::Type) -> TokenStream {
    checked(scope, written, &quote!(), quote!(PlainDuration::<#ty>), Some(ty), &|code| code)
}

/// Code that cannot be a closure, since it binds names or returns early. If it writes, rustc says so.
pub fn unchecked(scope: &Scope, written: &TokenStream) -> TokenStream {
    scope.expression_with_alias(written, &|this| match may_write(written) {
        true => quote_spanned!(this.span()=> __sm::shared(#this)),
        false => quote!(#this),
    })
}

fn checked(
    scope: &Scope,
    written: &TokenStream,
    patterns: &TokenStream,
    role: TokenStream,
    returns: Option<&syn::Type>,
    body: &dyn Fn(TokenStream) -> TokenStream,
) -> TokenStream {
    // A pattern may have borrowed from any parameter.
    let is_lent = |name: &str| patterns.is_empty() && is_only_receiver(written, name);
    let lend = scope.bind_exclusive(&is_lent);
    let has_receiver = !lend.is_empty() || mention(written, "self").is_some();
    if !has_receiver || !may_write(written) || has_token(written, &|it| is_punct(it, '?')) {
        return unchecked(scope, written);
    }
    let code = body(scope.expression_with_alias(written, &|this| quote!(#this)));
    let (first, last) = ends(written);
    let (returns, code) = (returns.into_iter(), quote_spanned!(generated_at(last)=> { #code }));
    let closure = quote_spanned!(generated_at(first)=> || #(-> #returns)* #code);
    quote!(({ #lend __sm::#role::read(#closure) }))
}

/// Whether it has a call, a `&mut`, or a block that could assign.
fn may_write(code: &TokenStream) -> bool {
    let is_block = |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
    has_call(code) || has_token(code, &|token| is_word(token, "mut") || is_block(token))
}
