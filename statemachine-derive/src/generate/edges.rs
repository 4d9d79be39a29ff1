//! An impl for each edge and flag that the user's code can rely on.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

use super::numerals::numeral;
use super::payload;
use crate::plan::{Grant, Plan, StateSet, Verb, Way};
use crate::tokens::Fragment;

pub fn impls(plan: &Plan) -> TokenStream {
    let machine = &plan.ty;
    let mut impls = any_state(plan);
    for (state, grant) in &plan.steps.grants {
        let source = &plan.states[*state].ty;
        let tr = match grant {
            Grant::Start => quote!(__sm::Initial<#machine>),
            Grant::Shared(verb, except) => {
                impls.extend(shared(plan, source, *verb, except));
                continue;
            }
            Grant::Edge(index) => match (plan.edges[*index].way, &plan.edges[*index].payload) {
                (Way::Enter(verb, to), _) => {
                    let (can, target) = (traits(verb).0, &plan.states[to].ty);
                    quote!(__sm::#can<#machine, #target>)
                }
                (Way::Pop, Some(_)) => {
                    impls.extend(payload::pop_with(plan, source, *index));
                    continue;
                }
                (Way::Pop, None) => quote!(__sm::CanPop<#machine>),
                (Way::Quit, _) => quote!(__sm::CanQuit<#machine>),
            },
        };
        impls.extend(plan.marker(tr, source));
    }
    for &(source, target) in &plan.steps.exits {
        impls.extend(exits_for(plan, source, target));
    }
    impls
}

/// The bound on the source of such an edge, and that on a target of `any`.
fn traits(verb: Verb) -> (Ident, Ident) {
    let (can, any) = match verb {
        Verb::Goto => ("CanGoto", "AnyGoto"),
        Verb::Push => ("CanPush", "AnyPush"),
        Verb::Reset => ("CanReset", "AnyReset"),
    };
    (Ident::new(can, Span::call_site()), Ident::new(any, Span::call_site()))
}

fn any_state(plan: &Plan) -> TokenStream {
    let Plan { ty: machine, params, args, bounds, .. } = plan;
    let top = quote!(const STATE: __sm::Option<<#machine as __sm::Machine>::Id> = __sm::None;);
    let mut impls = plan.implement(quote!(__sm::Source<#machine>), &quote!(__sm::AnyState), top);
    let mut numbered = StateSet::default();
    for edge in
        plan.first_edges().map(|index| &plan.edges[index]).filter(|edge| edge.from.is_none())
    {
        let Way::Enter(verb, to) = edge.way else {
            impls.extend(plan.marker(quote!(__sm::AnyQuit), machine));
            continue;
        };
        let (any, target, numeral) =
            (traits(verb).1, &plan.states[to].ty, numeral(to, plan.states.len()));
        impls.extend(plan.marker(quote!(__sm::#any<#machine>), target));
        if numbered.insert(to) {
            impls.extend(plan.implement(
                quote!(__Numbered #args),
                target,
                quote!(type N = #numeral;),
            ));
        }
    }
    impls.extend(
        (!numbered.is_empty()).then(|| quote!(trait __Numbered #params #bounds { type N; })),
    );
    impls
}

/// One impl for all the targets of `any`, since one for each would take quadratic time.
fn shared(plan: &Plan, source: &Fragment, verb: Verb, except: &[usize]) -> TokenStream {
    let (machine, args, (can, any)) = (&plan.ty, &plan.args, traits(verb));
    let params = plan.params_and(quote!(__Target: __sm::#any<#machine> + __Numbered #args));
    let except = except.iter().map(|&state| numeral(state, plan.states.len()));
    let bounds = plan.bounds_and(quote!(__Target::N: #(__Differs<#except>)+*));
    quote! {
        #[diagnostic::do_not_recommend]
        impl #params __sm::#can<#machine, __Target> for #source #bounds {}
    }
}

/// Says that a `goto` exits its source, which can therefore be turned into the target.
fn exits_for(plan: &Plan, source: Option<usize>, target: Option<usize>) -> TokenStream {
    let machine = &plan.ty;
    let mut params = TokenStream::new();
    let [source, target] = [(source, quote!(__Source)), (target, quote!(__Target))].map(|end| {
        params.extend(end.0.is_none().then(|| [end.1.clone(), quote!(,)]).into_iter().flatten());
        end.0.map_or(end.1, |state| plan.states[state].ty.to_token_stream())
    });
    let params = plan.params_and(params);
    let bounds = plan.bounds_and(quote!(#source: __sm::CanGoto<#machine, #target>));
    quote! {
        #[diagnostic::do_not_recommend]
        impl #params __sm::ExitsFor<#source, #target> for #machine #bounds {
            type Target = #target;

            const TARGET: __sm::usize = <#source as __sm::Target<#machine, #target>>::TARGET;

            #[inline]
            fn target_into_enum(__target: #target) -> Self {
                <#source as __sm::Target<#machine, #target>>::target_into_enum(__target)
            }
        }
    }
}
