//! The type that a state is known by.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Fields, GenericArgument, Generics, Path, PathArguments, Type};

use super::generics;
use crate::tokens::relocate;

pub enum Data {
    Struct(Struct),
    /// The one field of a tuple variant, which is the user's own type.
    Own(Box<syn::Field>),
}

pub struct Struct {
    pub name: Ident,
    pub generics: Generics,
    pub fields: Fields,
    /// The state's real type is unusable, so this one has a hidden name and no hooks.
    pub is_stand_in: bool,
    /// The variant has no fields, and the macro has added its timer's.
    pub is_bare_timer: bool,
}

impl Data {
    pub fn generated(name: Ident, fields: Fields, of_enum: &Generics, is_stand_in: bool) -> Self {
        let generics = generics::mentioned_by(&fields, of_enum);
        Self::Struct(Struct { name, generics, fields, is_stand_in, is_bare_timer: false })
    }

    pub fn ty(&self) -> TokenStream {
        match self {
            Self::Struct(Struct { name, generics, .. }) => {
                // At the name, so that an error about the type underlines only that.
                let arguments = relocate(generics.split_for_impl().1, name.span());
                quote!(#name #arguments)
            }
            Self::Own(field) => field.ty.to_token_stream(),
        }
    }

    pub fn own(&self) -> Option<&Type> {
        if let Self::Own(field) = self { Some(&field.ty) } else { None }
    }

    pub fn is_unit(&self) -> bool {
        matches!(self, Self::Struct(generated) if generated.fields.is_empty())
    }

    pub fn is_bare_timer(&self) -> bool {
        matches!(self, Self::Struct(generated) if generated.is_bare_timer)
    }

    pub fn is_stand_in(&self) -> bool {
        matches!(self, Self::Struct(generated) if generated.is_stand_in)
    }
}

pub fn path_of(ty: &Type) -> Option<&Path> {
    match ty {
        Type::Group(group) => path_of(&group.elem),
        Type::Path(path) => Some(&path.path),
        _ => None,
    }
}

/// The name of `ty`, if that is one word.
fn word_of(ty: &Type) -> Option<String> {
    path_of(ty)?.get_ident().map(Ident::to_string)
}

pub fn is_float(ty: &Type) -> bool {
    matches!(word_of(ty).as_deref(), Some("f32" | "f64"))
}

/// A number, `bool`, `char` or `&str`, as it is usually spelt.
pub fn is_primitive(ty: &Type) -> bool {
    const OTHERS: &[&str] = &[
        "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize",
        "bool", "char",
    ];
    match ty {
        Type::Reference(reference) => word_of(&reference.elem).is_some_and(|word| word == "str"),
        ty => is_float(ty) || word_of(ty).is_some_and(|word| OTHERS.contains(&word.as_str())),
    }
}

/// Whether another crate could choose `ty`. The orphan rule sees through `Box`, `Pin` and `&`.
pub fn is_parameter(ty: &Type, generics: &Generics) -> bool {
    let path = match ty {
        Type::Group(group) => return is_parameter(&group.elem, generics),
        Type::Paren(paren) => return is_parameter(&paren.elem, generics),
        Type::Reference(reference) => return is_parameter(&reference.elem, generics),
        Type::Path(path) => path,
        _ => return false,
    };
    let segments = &path.path.segments;
    let last = &segments[segments.len() - 1];
    match (&path.qself, &last.arguments) {
        (Some(qself), _) => is_parameter(&qself.ty, generics),
        (_, PathArguments::AngleBracketed(list)) if last.ident == "Box" || last.ident == "Pin" => {
            matches!(list.args.first(), Some(GenericArgument::Type(ty)) if is_parameter(ty, generics))
        }
        _ => generics.type_params().any(|param| param.ident == segments[0].ident),
    }
}
