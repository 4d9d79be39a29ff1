//! The impls through which the crate `statemachine-bevy` reaches a machine.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::signature::names;
use crate::plan::{Bevy, Data, Plan};

/// The crate's hidden module. It is spelt out each time, so that a missing crate is one error.
fn private(bevy: &Bevy) -> TokenStream {
    let krate = &bevy.krate;
    quote_spanned!(krate.span()=> #krate::__private)
}

/// The manager's field. Inspectors and scenes show its name, so that is not a hidden one.
pub fn field(plan: &Plan) -> Option<TokenStream> {
    let (sb, machine, below) = (private(plan.bevy.as_ref()?), &plan.ty, plan.below_type());
    Some(quote!(states: #sb::Tracked<#machine, #below>))
}

pub fn manager_of(bevy: &Bevy, stack: TokenStream) -> TokenStream {
    let sb = private(bevy);
    quote!(Self { states: #sb::Tracked::new(#stack) })
}

/// With the step in place, the user's closure in `for_each` grows too large to be inlined, and a
/// frame without steps takes four times as long. `call` writes the step, given stack, arguments and
/// driver.
pub fn step(
    bevy: &Bevy,
    arguments: &[TokenStream],
    hooks: TokenStream,
    call: &dyn Fn(TokenStream, &[TokenStream], TokenStream) -> TokenStream,
) -> TokenStream {
    let (sb, names) = (private(bevy), [quote!(__a), quote!(__b), quote!(__c)]);
    let apart = |by, states, arguments: &[TokenStream], body| {
        let unused = vec![quote!(()); names.len() - arguments.len()];
        quote!(#sb::#by(#states, #(#arguments,)* #(#unused,)* |__states, #(#names),*| #body))
    };
    let (stack, passed) = (quote!(__states.__stack), &names[..arguments.len()]);
    let heard = call(stack.clone(), passed, quote!(__states.__link.around(#hooks)));
    let heard = apart(quote!(out_of_line), quote!(__states), passed, heard);
    let unheard = call(stack, passed, hooks);
    let either = quote!(if __states.__link.is_heard() { #heard } else { #unheard });
    apart(quote!(out_of_loop), quote!(&mut self.states), arguments, either)
}

pub fn impls(plan: &Plan) -> Option<TokenStream> {
    let bevy = plan.bevy.as_ref()?;
    let map_entities = map_entities(plan, bevy);
    let manager = bevy.is_component.then(|| manager(plan, bevy));
    let fields = bevy.is_reflected.then(|| fields(plan, bevy));
    let directory = directory(plan, bevy);
    Some(quote!(#directory #map_entities #manager #fields))
}

fn directory(plan: &Plan, bevy: &Bevy) -> TokenStream {
    let (sb, id) = (private(bevy), &plan.names.id);
    quote! {
        impl #sb::Listed for #id {
            #[inline(always)]
            fn directory() -> &'static #sb::Directory<Self> {
                static __DIRECTORY: #sb::Directory<#id> = #sb::Directory::empty();
                &__DIRECTORY
            }
        }
    }
}

fn map_entities(plan: &Plan, bevy: &Bevy) -> TokenStream {
    let (sb, manager, args) = (private(bevy), &plan.names.manager, &plan.args);
    let mut arms = TokenStream::new();
    for (index, fields) in bevy.entities.iter().enumerate() {
        // A method call, so that it sees through a `Box`, as Bevy's own derive does.
        let calls = fields.iter().map(|field| match plan.states[index].data {
            Data::Struct(_) => quote!(__state.#field.map_entities(__mapper);),
            Data::Own(_) => quote!(__state.map_entities(__mapper);),
        });
        let variant = plan.variant(index);
        if !fields.is_empty() {
            arms.extend(quote!(#variant(__state) => { #(#calls)* }));
        }
    }
    let body = quote! {
        fn map_entities<__E: #sb::EntityMapper>(&mut self, __mapper: &mut __E) {
            self.states.for_each_state(|__state| match __state { #arms _ => {} });
        }
    };
    plan.implement(quote!(#sb::MapEntities), &quote!(#manager #args), body)
}

fn manager(plan: &Plan, bevy: &Bevy) -> TokenStream {
    let Plan { params, args, .. } = plan;
    let (sb, manager, machine) = (private(bevy), &plan.names.manager, &plan.ty);
    let below = plan.below_type();
    let states = plan.states.iter().map(|state| &state.ty);
    let hooks = hooks(plan, &sb);
    let bounds =
        plan.bounds_and(quote!(Self: ::core::marker::Send + ::core::marker::Sync + 'static));
    quote! {
        impl #params #sb::BevyManager for #manager #args #bounds {
            type Below = #below;

            fn tracked(&mut self) -> &mut #sb::Tracked<#machine, Self::Below> {
                &mut self.states
            }

            fn state_types(__types: &mut #sb::StateTypes) {
                #(__types.add::<#states>();)*
            }

            fn hooks() -> #sb::Hooks<Self> {
                #hooks
            }
        }
    }
}

/// The context's types stand in an expression, where the lifetimes that users elide are inferred.
fn hooks(plan: &Plan, sb: &TokenStream) -> TokenStream {
    let context = names(&plan.context);
    let types: Vec<_> = plan.context.iter().map(|param| &param.ty).collect();
    let pattern = context.iter().fold(quote!(()), |list, name| quote!((#list, #name)));
    quote! {
        #sb::Params::NONE #(.and::<#types, _, _>())*.hooks(|__manager, __call, #pattern, __entity| {
            #(let #context = <#types as #sb::Context<_>>::supply(#context, __entity)?;)*
            match __call {
                #sb::Call::Reenter => Self::reenter(__manager, #(#context),*),
                #sb::Call::Stop => Self::stop(__manager, #(#context),*),
            }
            __sm::Ok(())
        })
    }
}

fn fields(plan: &Plan, bevy: &Bevy) -> TokenStream {
    let (sb, params, machine) = (private(bevy), &plan.params, &plan.ty);
    let types: Vec<_> = plan.states.iter().map(|state| &state.ty).collect();
    let bounds = (!plan.generics.params.is_empty()).then(|| {
        plan.bounds_and(
            quote!(Self: #sb::Reflectable + #sb::FromReflect, #(#types: #sb::Reflectable),*),
        )
    });
    quote! {
        impl #params #sb::StateFields for #machine #bounds {
            const FIELDS: &'static [fn(&'static __sm::str) -> #sb::NamedField] =
                &[#(#sb::NamedField::new::<#types>),*];
        }
    }
}
