//! Only the user's own code should be warned of a deprecated state or field.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Variant};

use crate::tokens::identifiers;

/// `None` if nothing is deprecated, since the user may `forbid` the lint.
pub fn allow_deprecated<'a>(
    on_enum: &[Attribute],
    variants: impl IntoIterator<Item = &'a Variant>,
) -> Option<TokenStream> {
    let retires = |attr: &Attribute| {
        attr.path().is_ident("deprecated")
            || attr.path().is_ident("cfg_attr")
                && identifiers(attr).iter().any(|name| name == "deprecated")
    };
    let mut is_retired = on_enum.iter().any(retires);
    for variant in variants {
        is_retired |= variant.attrs.iter().any(retires);
        is_retired |= variant.fields.iter().any(|field| field.attrs.iter().any(retires));
    }
    is_retired.then(|| quote!(#[allow(deprecated)]))
}
