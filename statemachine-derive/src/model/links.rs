//! Keeps the links in the user's docs pointing where they would on a plain enum.
//!
//! A variant's docs and fields go to its struct, where `Self` is no longer the enum. And a field is
//! then `Open::width`, not `Gate::Open::width`.

use std::collections::HashSet;

use syn::{Attribute, Expr, ExprLit, Lit, LitStr, Meta};

use crate::handoff::Input;

/// What stands before the path in each form of link.
const OPENINGS: [&str; 4] = ["[`", "](", "]: ", "["];

pub fn mend(input: &mut Input) {
    let enum_name = input.name.to_string();
    let mut fields = HashSet::new();
    for variant in &input.variants {
        let names = variant.fields.iter().filter_map(|field| field.ident.as_ref());
        fields.extend(names.map(|name| format!("{}::{name}", variant.ident)));
    }
    let moved_field = |path: &str| {
        let (head, field) = path.split_once("::")?;
        fields.get(field).filter(|_| head == "Self" || head == enum_name).cloned()
    };

    redirect(&mut input.attrs, &moved_field);
    for variant in &mut input.variants {
        let state = &variant.ident;
        let target = |path: &str| {
            let member =
                path.strip_prefix("Self").filter(|rest| rest.is_empty() || rest.starts_with("::"));
            let own_field = || fields.get(&format!("{state}{}", member?)).cloned();
            moved_field(path).or_else(own_field).or_else(|| Some(format!("{enum_name}{}", member?)))
        };
        redirect(&mut variant.attrs, &target);
        for field in &mut variant.fields {
            redirect(&mut field.attrs, &target);
        }
    }
}

/// Replaces each path in a link for which there is a new `target`.
fn redirect(attrs: &mut [Attribute], target: &dyn Fn(&str) -> Option<String>) {
    let mut is_code = false;
    for text in attrs.iter_mut().filter_map(doc_text) {
        let mut mended = String::new();
        for line in text.value().split_inclusive('\n') {
            is_code ^= line.trim_start().starts_with("```");
            mended += &if is_code { line.to_owned() } else { redirect_line(line, target) };
        }
        if mended != text.value() {
            *text = LitStr::new(&mended, text.span());
        }
    }
}

fn redirect_line(mut rest: &str, target: &dyn Fn(&str) -> Option<String>) -> String {
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let mut line = String::new();
    while let Some(next) = rest.chars().next() {
        let opening = OPENINGS.iter().find(|opening| rest.starts_with(**opening));
        let (before, after) = rest.split_at(opening.map_or(next.len_utf8(), |text| text.len()));
        line += before;
        rest = after;
        if opening.is_some() {
            let (path, after) = rest.split_at(rest.find(|c| !is_in_path(c)).unwrap_or(rest.len()));
            line += target(path).as_deref().unwrap_or(path);
            rest = after;
        }
    }
    line
}

fn doc_text(attr: &mut Attribute) -> Option<&mut LitStr> {
    match &mut attr.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &mut pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text),
            _ => None,
        },
        _ => None,
    }
}
