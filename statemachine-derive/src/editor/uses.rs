//! Statements that use each name and expression in an attribute.
//!
//! The editor is asked most about what is half typed, such as `when(b.)`. So this reads the tokens
//! itself, and passes over what it does not know, where the parser would drop the whole trigger.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::{Attribute, Meta, Variant};

use super::declaration;
use crate::expression::shape::{call, find, is_punct, is_word, stream, trees};
use crate::model::{Data, Machine, path_of};
use crate::parse::{Hook, HookKind, split_list};
use crate::tokens::{identifiers, same_name, unraw};

const TRIGGERS: [&str; 3] = ["when", "on", "after"];

pub struct Uses<'a> {
    pub machine: &'a Machine,
    pub variants: &'a [Variant],
}

impl Uses<'_> {
    pub fn in_options(&self, options: &TokenStream) -> TokenStream {
        let calls = items(options).into_iter().filter_map(|option| call(&option));
        calls.filter(|(word, _)| word == "any").map(|(_, list)| self.in_list(&list)).collect()
    }

    pub fn in_attribute(&self, attr: &Meta) -> TokenStream {
        let Meta::List(list) = attr else { return quote!() };
        match (list.path.get_ident(), &items(&list.tokens)[..]) {
            (Some(word), _) if word == "state" => self.in_list(&list.tokens),
            (Some(word), [predicate, attrs @ ..]) if word == "cfg_attr" => {
                let attrs = attrs.iter().filter_map(|attr| syn::parse2(attr.clone()).ok());
                let uses = attrs.map(|attr| self.in_attribute(&attr));
                quote!(#[cfg(#predicate)] { #(#uses)* };)
            }
            (_, _) => quote!(),
        }
    }

    fn in_list(&self, list: &TokenStream) -> TokenStream {
        let uses = items(list).into_iter().filter_map(|item| {
            let is_trigger =
                call(&item).is_some_and(|(word, _)| TRIGGERS.iter().any(|it| word == it));
            // A trigger goes with its target, since its code may name what is gone too.
            let targets = if is_trigger { identifiers(&item) } else { Vec::new() };
            self.if_they_exist(&targets, self.in_item(&item))
        });
        uses.collect()
    }

    /// `code` under the `#[cfg]`s of the states among `names`. `None` if those are not known.
    fn if_they_exist(&self, names: &[Ident], code: TokenStream) -> Option<TokenStream> {
        let variant = |name| self.variants.iter().find(|it| same_name(&it.ident, name));
        let cfgs = names.iter().filter_map(variant).map(cfgs).collect::<Option<Vec<_>>>()?.concat();
        Some(quote!(#(#cfgs)* { #code };))
    }

    fn in_item(&self, item: &TokenStream) -> TokenStream {
        let Some((word, inside)) = call(item) else { return self.in_answer(&trees(item)) };
        let arguments = items(&inside);
        let (first, rest) =
            (&arguments.first().cloned().unwrap_or_default(), arguments.iter().skip(1));
        let rest = quote!(#(#rest),*);
        let is_update = |hook: &Hook| hook.kind == HookKind::Update;
        match word.to_string().as_str() {
            "goto" | "push" | "reset" | "goto_into" | "children" => {
                arguments.iter().map(|target| self.in_target(&trees(target))).collect()
            }
            "when" => self.with_params(&is_update, guarded(first, &self.in_list(&rest))),
            "on" => self.in_on(&trees(first), &self.in_list(&rest)),
            "after" => {
                let once = call(first).filter(|(word, _)| word == "once");
                let duration = once.map_or_else(|| used(first), |(_, inside)| each_used(&inside));
                let edges = self.with_params(&is_update, self.in_list(&rest));
                quote!(#duration #edges)
            }
            // `Type` and `Type = value` both end a `let`.
            "pop" => quote!(#(let _: #arguments;)*),
            "quit" | "history" => each_used(&inside),
            _ => quote!(),
        }
    }

    /// `query = expression`.
    fn in_answer(&self, tokens: &[TokenTree]) -> TokenStream {
        match tokens {
            [TokenTree::Ident(name), equals, answer @ ..] if is_punct(equals, '=') => {
                self.with_params(&|hook| same_name(&hook.name, name), used(&stream(answer)))
            }
            _ => quote!(),
        }
    }

    /// `hook(patterns) if condition`, where `edge` has the uses in its edge.
    fn in_on(&self, tokens: &[TokenTree], edge: &TokenStream) -> TokenStream {
        let [TokenTree::Ident(name), rest @ ..] = tokens else { return edge.clone() };
        let is_it = |hook: &Hook| same_name(&hook.name, name);
        let condition = match rest.iter().position(|token| is_word(token, "if")) {
            Some(at) => stream(&rest[at + 1..]),
            None => quote!(true),
        };
        let mut code = guarded(&condition, edge);
        if let (Some(TokenTree::Group(patterns)), Some(hook)) =
            (rest.first(), self.machine.options.hook(&unraw(name)))
        {
            let names = hook.params.iter().map(|param| &param.name);
            let patterns = items(&patterns.stream());
            code = quote!(if let (#(#patterns,)*) = (#(#names,)*) { #code });
        }
        let (code, arguments) =
            (self.with_params(&is_it, code), self.machine.generics.split_for_impl().1);
        quote!(let _ = <__Hooks #arguments>::#name; #code)
    }

    /// A state's name, with any `{ fields }` or `= value`.
    fn in_target(&self, tokens: &[TokenTree]) -> TokenStream {
        let is_path =
            |token: &&TokenTree| matches!(token, TokenTree::Ident(_)) || is_punct(token, ':');
        let (path, rest) = tokens.split_at(tokens.iter().take_while(is_path).count());
        let Some(TokenTree::Ident(name)) = path.last() else { return quote!() };
        let value = match rest {
            [TokenTree::Group(fields)] if fields.delimiter() == Delimiter::Brace => {
                self.struct_expression(name, fields)
            }
            [equals, value @ ..] if is_punct(equals, '=') => Some(stream(value)),
            _ => None,
        };
        let (id, value) = (&self.machine.names.id, value.as_ref().map(used));
        let code = quote!(let _ = #id::#name; #value);
        self.if_they_exist(std::slice::from_ref(name), code).unwrap_or_default()
    }

    /// The state `name` with these `fields`, and any value for the others, such as its timer's.
    fn struct_expression(&self, name: &Ident, fields: &Group) -> Option<TokenStream> {
        let state = self.machine.states.iter().find(|state| same_name(&state.name, name))?;
        let path: Vec<&Ident> = match &state.data {
            Data::Struct(generated) => vec![&generated.name],
            Data::Own(field) => path_of(&field.ty)?.segments.iter().map(|it| &it.ident).collect(),
        };
        let fields = items(&fields.stream());
        Some(match fields.last().is_some_and(|last| find(&trees(last), "..") == Some(0)) {
            true => quote!(#(#path)::* { #(#fields),* }),
            false => quote!(#(#path)::* { #(#fields,)* ..__any() }),
        })
    }

    /// `code` in a block that has the parameters of the hooks that are `wanted`.
    fn with_params(&self, wanted: &dyn Fn(&Hook) -> bool, code: TokenStream) -> TokenStream {
        let hooks = self.machine.options.hooks.iter().filter(|hook| wanted(hook));
        let params = hooks.flat_map(|hook| &hook.params).map(declaration);
        quote!({ #(let #params = __any();)* #code };)
    }
}

/// The `#[cfg]`s under which `variant` exists. `None` if a `cfg_attr` may add another.
pub fn cfgs(variant: &Variant) -> Option<Vec<&Attribute>> {
    let named = |name| variant.attrs.iter().filter(move |attr| attr.path().is_ident(name));
    let adds_cfg = |attr: &Attribute| identifiers(attr).iter().any(|word| word == "cfg");
    (!named("cfg_attr").any(adds_cfg)).then(|| named("cfg").collect())
}

fn items(list: &TokenStream) -> Vec<TokenStream> {
    split_list(list.clone()).unwrap_or_default()
}

fn used(expression: &TokenStream) -> TokenStream {
    quote!(let _ = #expression;)
}

fn each_used(list: &TokenStream) -> TokenStream {
    items(list).iter().map(used).collect()
}

/// A guard, unlike an `if`, can hold a struct expression.
fn guarded(condition: &TokenStream, code: &TokenStream) -> TokenStream {
    quote!(match () { () if #condition => { #code } () => {} };)
}
