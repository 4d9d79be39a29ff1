//! Binding the parents of a state that is being called.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::generate::signature::reference;
use crate::plan::{Hook, Plan};

/// An arm that binds `__state`, and its lenders from `__parents`, for `call`.
pub fn arm(plan: &Plan, state: usize, call: TokenStream) -> TokenStream {
    let variant = plan.variant(state);
    match pattern(plan, plan.lenders(state)) {
        Some(lenders) => quote! {
            #variant(__state) => {
                let #lenders = __parents else { __sm::off_the_graph() };
                #call
            }
        },
        None => quote!(#variant(__state) => #call,),
    }
}

/// Binds the parents of the top state. One without data is not looked up, since any value of its
/// type is as good as another.
pub fn of_top(plan: &Plan, hook: &Hook, leaf: usize) -> Option<TokenStream> {
    let (ancestors, reference) = (&plan.states[leaf].ancestors, reference(hook.mutates));
    let wanted = if plan.spells_out_parents { ancestors } else { plan.lenders(leaf) };
    wanted.first()?;
    let (units, with_data): (Vec<usize>, Vec<usize>) =
        wanted.iter().partition(|&&parent| plan.states[parent].data.is_unit());
    let units = units.iter().map(|&parent| {
        let (binding, ty) = (binding(parent), &plan.states[parent].ty);
        quote!(let #binding = #reference *__sm::ManuallyDrop::new(#ty {});)
    });
    let looked_up = pattern(plan, &with_data).map(|parents| {
        let (start, slots) = below(plan, ancestors.len(), hook.mutates);
        let layer = match plan.states[leaf].can_cover {
            true => quote!({ let __start = #start; #reference #slots[__start..] }),
            false => slots,
        };
        quote!(let #parents = (#layer) else { __sm::off_the_graph() };)
    });
    Some(quote!(#(#units)* #looked_up))
}

/// Matches the slots of a layer, and binds `parents`, which are outermost first.
fn pattern(plan: &Plan, parents: &[usize]) -> Option<TokenStream> {
    let innermost = parents.last()?;
    let states = [&plan.states[*innermost].ancestors[..], &[*innermost]].concat();
    let slots = states.iter().map(|state| {
        let (variant, binding) = (plan.variant(*state), binding(*state));
        if parents.contains(state) {
            quote!(__sm::Slot::Full(#variant(#binding)))
        } else {
            quote!(_)
        }
    });
    Some(quote!([#(#slots,)* ..]))
}

/// The variables of `parents`, as arguments.
pub fn bindings(parents: &[usize]) -> Option<TokenStream> {
    let bindings = parents.iter().map(|&parent| binding(parent));
    parents.first().map(|_| quote!(#(#bindings,)*))
}

pub fn binding(parent: usize) -> Ident {
    format_ident!("__parent_{parent}")
}

/// The index of the state that lies `height` under the top one, and the slots there.
pub fn below(plan: &Plan, height: usize, mutable: bool) -> (TokenStream, TokenStream) {
    let (machine, stack, reference) = (&plan.ty, plan.stack_in(quote!(__this)), reference(mutable));
    let slots = match (plan.unbounded.is_some() || plan.is_flat(), mutable) {
        // An array, whose length a debug build need not check.
        (false, _) => quote!((#reference #stack.below.slots)),
        (true, true) => quote!(__sm::Below::<#machine>::slots_mut(&mut #stack.below)),
        (true, false) => quote!(__sm::Below::<#machine>::slots(&#stack.below)),
    };
    let down = (height > 0).then(|| quote!(- #height));
    (quote!(__sm::Below::<#machine>::count(&#stack.below) #down), slots)
}
