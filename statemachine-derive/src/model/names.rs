//! The names of the generated items.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span};
use quote::format_ident;

use super::data::Data;
use super::state::State;
use crate::errors::Errors;
use crate::graph::Graph;
use crate::handoff::Input;
use crate::parse::Options;
use crate::tokens::{generated_at, mentioned_names, unraw};

/// `ScreenId::ALL` and `ScreenId::name` would mean the state.
const ID_MEMBERS: &[&str] = &["ALL", "name"];

pub struct Names {
    pub id: Ident,
    pub manager: Ident,
    /// The machine's own pair first, then one for each lending parent.
    pub traits: Vec<Traits>,
    /// Type parameters for generated signatures, which shadow nothing that the user's types name.
    pub state_param: Ident,
    pub value_param: Ident,
}

pub struct Traits {
    pub hooks: Ident,
    pub receive: Ident,
    /// The parents that lend to the states that implement these, outermost first.
    pub lenders: Vec<usize>,
}

impl Names {
    pub fn new(
        input: &Input,
        options: &Options,
        states: &[State],
        graph: &Graph,
        errors: &mut Errors,
    ) -> Self {
        let generated = states.iter().filter(
            |state| matches!(&state.data, Data::Struct(generated) if !generated.is_stand_in),
        );
        let mut claims = Claims {
            taken: generated
                .map(|state| &state.name)
                .chain([&input.name])
                .map(|name| (unraw(name), name.span()))
                .collect(),
            errors,
        };
        let prefix = options.prefix.as_ref().unwrap_or(&input.name);
        let help =
            "rename it, or name the generated items otherwise with `#[machine(prefix = Other)]`";
        let id = claims.claim(prefix, "Id", help);
        let manager = claims.claim(prefix, "Machine", help);

        let mut traits = vec![claims.claim_traits(prefix, Vec::new(), help)];
        for (index, state) in
            states.iter().enumerate().filter(|(_, state)| state.declared.lend.is_some())
        {
            let mut lenders = graph.ancestors(index);
            lenders.retain(|&outer| states[outer].declared.lend.is_some());
            lenders.push(index);
            let help = "rename it, or rename the parent that lends";
            traits.push(claims.claim_traits(&state.name, lenders, help));
        }
        for State { name, .. } in
            states.iter().filter(|state| ID_MEMBERS.contains(&unraw(&state.name).as_str()))
        {
            errors.at(
                name.span(),
                format!("the state `{name}` would hide `{id}::{name}`"),
                "rename the state",
            );
        }

        let lenders = traits
            .iter()
            .filter_map(|traits| traits.lenders.last())
            .map(|&lender| &states[lender].ty);
        let Input { name, generics, options: option_tokens, .. } = input;
        let bounds = &generics.where_clause;
        let in_use =
            mentioned_names(quote::quote!(#name #generics #bounds #option_tokens #(#lenders)*));
        Self {
            id,
            manager,
            traits,
            state_param: unused("S", &in_use),
            value_param: unused("T", &in_use),
        }
    }

    /// Gives a hidden name to each item that shows the hooks' signatures, and returns the old ones.
    pub fn hide_signatures(&mut self) -> Vec<Ident> {
        let mut names = vec![&mut self.manager];
        for Traits { hooks, receive, .. } in &mut self.traits {
            names.extend([hooks, receive]);
        }
        let hide = |name: &mut Ident| std::mem::replace(name, format_ident!("__Guessed{name}"));
        names.into_iter().map(hide).collect()
    }
}

struct Claims<'a> {
    taken: HashMap<String, Span>,
    errors: &'a mut Errors,
}

impl Claims<'_> {
    fn claim_traits(&mut self, prefix: &Ident, lenders: Vec<usize>, help: &str) -> Traits {
        let hooks = self.claim(prefix, "Hooks", help);
        // When `Hooks` is taken by another generated trait, so is `Receive`, by the same mistake.
        let receive = if hooks.to_string().starts_with("__")
            && self.taken.contains_key(&format!("{}Receive", unraw(prefix)))
        {
            format_ident!("{hooks}Receive")
        } else {
            self.claim(prefix, "Receive", help)
        };
        Traits { hooks, receive, lenders }
    }

    /// `prefix` and `suffix` joined, or a hidden name if that is taken.
    fn claim(&mut self, prefix: &Ident, suffix: &str, help: &str) -> Ident {
        let name = format_ident!("{}{suffix}", prefix, span = generated_at(prefix.span()));
        let Some(&span) = self.taken.get(&name.to_string()) else {
            self.taken.insert(name.to_string(), prefix.span());
            return name;
        };
        self.errors.at(
            span,
            format!(
                "`{name}` is also the name of an item that `#[machine]` generates for `{prefix}`"
            ),
            help,
        );
        format_ident!("__{name}")
    }
}

fn unused(stem: &str, in_use: &HashSet<String>) -> Ident {
    let mut name = stem.to_owned();
    while in_use.contains(&name) {
        name.push_str(stem);
    }
    Ident::new(&name, Span::call_site())
}
