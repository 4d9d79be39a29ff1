//! The states that may do without an impl of their hooks trait. The library's `written` module says
//! how the code finds out whether one does.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{PathArguments, PathSegment};

use super::fragments::mode;
use super::signature::LIFECYCLE;
use crate::model::path_of;
use crate::plan::{Data, Plan, State};
use crate::tokens::{adopt, relocate};

pub fn modes(plan: &Plan) -> Option<TokenStream> {
    plan.optional().next()?;
    let sets: BTreeSet<usize> = plan.optional().map(|state| plan.states[state].traits).collect();
    let probes = sets.into_iter().map(|traits| {
        let (probe, user_trait) = (probe(traits), &plan.names.traits[traits].hooks);
        quote! {
            struct #probe<__State: ?__sm::Sized>(__State);
            impl<__State: #user_trait> #probe<__State> { const __WRITTEN: __sm::bool = true; }
            impl<__State: ?__sm::Sized> __sm::Unwritten for #probe<__State> {}
        }
    });
    let modes = plan.optional().map(|state| {
        let (mode, ty, probe) =
            (mode(state), &plan.states[state].ty, probe(plan.states[state].traits));
        quote!(type #mode = __sm::Mode<{ <#probe<#ty>>::__WRITTEN }>;)
    });
    let boxes = plan.optional().filter_map(|state| impl_inside_box(plan, state));
    let forgotten = forgotten_traits(plan);
    Some(quote!(use __sm::Unwritten as _; #(#probes)* #(#modes)* #(#boxes)* #forgotten))
}

fn probe(traits: usize) -> Ident {
    format_ident!("__Has{traits}")
}

/// Refuses a boxed state whose only impl is for what the box holds. Without this:
///
/// ```text
/// Map(Box<Atlas>), // was `Map(Atlas)`
/// impl ScreenHooks for Atlas { fn render(&self) { .. } } // compiles, and is never called
/// ```
fn impl_inside_box(plan: &Plan, state: usize) -> Option<TokenStream> {
    let State { name, ty, data: Data::Own(field), traits, .. } = &plan.states[state] else {
        return None;
    };
    let Some(PathSegment { ident: pointer, arguments: PathArguments::AngleBracketed(inside) }) =
        path_of(&field.ty)?.segments.last()
    else {
        return None;
    };
    let inner =
        inside.args.first().filter(|_| ["Box", "Rc", "Arc"].iter().any(|it| pointer == it))?;
    let (probe, user_trait) = (probe(*traits), &plan.names.traits[*traits].hooks);
    let message = format!(
        "`{name}` holds a `{pointer}`, so an impl for the type inside would never be called; \
         implement `{user_trait}` for the `{pointer}<..>`"
    );
    let check = quote! {
        const _: () = ::core::assert!(<#probe<#ty>>::__WRITTEN || !<#probe<#inner>>::__WRITTEN, #message);
    };
    Some(relocate(check, name.span()))
}

/// Refuses a state that has no impl, but a function of its own with a hook's name. Without this:
///
/// ```text
/// impl Wait { fn update(&mut self) -> Next<Guard, Self> { .. } } // compiles, and is never called
/// ```
///
/// A path finds such a function before the constant of the same name in `Lacks`. The module keeps
/// the user's traits out of that lookup. It cannot name a state within a function, so each is
/// passed in as the associated type of a key.
fn forgotten_traits(plan: &Plan) -> TokenStream {
    let built_in = LIFECYCLE.map(|(hook, _)| format_ident!("{hook}")).into_iter().map(adopt);
    let hooks: Vec<_> = built_in.chain(plan.hooks.iter().map(|hook| adopt(&hook.name))).collect();
    let lacked = hooks.iter().map(|_| quote!(()));
    let keys: Vec<Ident> = plan.optional().map(|state| format_ident!("State{state}")).collect();
    let checks = plan.optional().zip(&keys).map(|(state, key)| {
        let check = quote!({
            type Suspect = <#key as Key>::Suspect;
            Tidy::<Suspect>::accept((#(Suspect::#hooks,)*));
        });
        relocate(check, plan.states[state].name.span())
    });
    let impls = plan.optional().zip(&keys).map(|(state, key)| {
        let (mode, ty) = (mode(state), &plan.states[state].ty);
        quote!(impl __forgotten::Key for __forgotten::#key { type Suspect = <#mode as __sm::Suspect<#ty>>::Type; })
    });
    let message = "`{State}` has a function with a hook's name, but no impl of the hooks trait";
    let label = "the manager would never call that function";
    let user_trait =
        if plan.lends() { "..Hooks".to_owned() } else { plan.names.traits[0].hooks.to_string() };
    let note = format!(
        "move it into `impl {user_trait} for {{State}}`; if it is no hook, add that impl empty"
    );
    quote! {
        mod __forgotten {
            pub(super) trait Key { type Suspect; }
            #(pub(super) enum #keys {})*

            trait Lacks { #(const #hooks: () = ();)* }
            impl<State> Lacks for State {}

            #[diagnostic::on_unimplemented(message = #message, label = #label, note = #note)]
            trait Tidy<State>: ::core::marker::Sized { fn accept(self) {} }
            // By way of a bound, since rustc would print a lone impl for the tuple.
            trait AllLacked {}
            impl AllLacked for (#(#lacked,)*) {}
            #[diagnostic::do_not_recommend]
            impl<State, Hooks: AllLacked> Tidy<State> for Hooks {}

            // rust-analyzer cannot work out a mode, and would report each path. It does not look
            // into an array's length.
            type Checked = [(); { fn check() { #(#checks)* } 0 }];
        }
        #(#impls)*
    }
}
