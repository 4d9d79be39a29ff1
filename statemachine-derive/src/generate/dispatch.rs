//! The matches that call a hook on each state that it reaches.
//!
//! A manager's method matches on the top state once, and each arm calls that state's whole layer,
//! whose parents are known at compile time. The layers beneath have a loop, in the glue.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::signature::{assert_reusable, names, reference};
use super::timers;
use crate::plan::{Hook, Plan, Reach, Role, tuning};

/// The body of the manager's method.
pub fn method(plan: &Plan, hook: &Hook) -> TokenStream {
    let (stack, glue, arguments) = (plan.stack(), plan.glue(), names(&hook.params));
    let question_mark = plan.question_mark();
    let unended = match hook.role {
        Role::Update => quote!(Stayed),
        Role::Event => quote!(Unhandled),
        Role::Query(_) => {
            return match_top(plan, hook, quote!(__sm::None), &|leaf| {
                let call = call(plan, hook, leaf, leaf);
                let parents =
                    plan.lenders(leaf).first().map(|_| bind_top_parents(plan, hook, leaf));
                quote!({ #parents __sm::Some(#call) })
            });
        }
        Role::Render | Role::Broadcast => {
            let top = match_top(plan, hook, quote!({}), &|leaf| {
                let (beneath, parents) =
                    (look_beneath(plan, hook, leaf), bind_top_parents(plan, hook, leaf));
                let calls =
                    in_order(plan, hook, leaf).into_iter().map(|it| call(plan, hook, it, leaf));
                quote!({ #beneath #parents #(#calls #question_mark;)* })
            });
            let ask = hook.beneath.contains(&Reach::IfAsked).then(
                || quote!(let __is_open = __sm::Stack::is_open(&#stack, #glue::is_transparent);),
            );
            let done = plan.succeed(None);
            return quote!(#ask #top #done);
        }
    };
    let (stopped, unended) = (plan.answer(quote!(Stopped)), plan.answer(unended));
    let layer = |layer: fn(&Plan, &Hook, usize) -> TokenStream| {
        match_top(plan, hook, quote!(return #stopped), &|leaf| layer(plan, hook, leaf))
    };
    let top = if tuning::steps_in_place(plan.states.len()) {
        let (machine, apart, together) = (&plan.ty, layer(layer_apart), layer(layer_in_place));
        quote!(if const { <#machine as __sm::Machine>::BULKY } { #apart } else { #together })
    } else {
        let (replied, stayed) = (layer(layer_replying), plan.answer(quote!(Stayed)));
        let steps = steps(
            plan,
            quote!(Reply),
            quote!(0: __by,),
            1,
            quote!(= __sm::Stack::running(&#stack, __by)),
        );
        quote! {
            let mut __reply = __sm::Reply::None;
            if !#replied {
                match __reply { #steps __sm::Reply::None => return #stayed }
            }
        }
    };
    let beneath = (!hook.beneath.is_empty()).then(|| {
        let name = beneath_name(hook);
        unless_refused(plan, quote!(#glue::#name(self, #(#arguments),*)))
    });
    if goes_downward(hook) {
        quote!(#top #beneath #unended)
    } else {
        let address = timers::bind_address(hook, quote!(#stack));
        quote!(#address #beneath #top #unended)
    }
}

/// A match with `layer` for each state that can be on top, which it binds to `__state`.
fn match_top(
    plan: &Plan,
    hook: &Hook,
    stopped: TokenStream,
    layer: &dyn Fn(usize) -> TokenStream,
) -> TokenStream {
    let (reference, stack) = (reference(hook.mutates), plan.stack());
    let mut arms = Vec::new();
    for leaf in plan.called().filter(|&state| plan.states[state].children.is_empty()) {
        let (variant, calls) = (plan.variant(leaf), layer(leaf));
        arms.push(quote!(__sm::Slot::Full(#variant(__state)) => #calls,));
    }
    if arms.is_empty() {
        arms.push(quote!(__sm::Slot::Full(_) => __sm::no_such_state(),));
    }
    let mut rest = quote!(_ => #stopped);
    if tuning::splits_match(plan.states.len(), arms.len()) {
        let last = arms.pop();
        rest = quote!(_ => { __sm::barrier(); match #reference #stack.top { #last #rest } });
    }
    quote!(match #reference #stack.top { #(#arms)* #rest })
}

fn goes_downward(hook: &Hook) -> bool {
    match hook.role {
        Role::Event => true,
        Role::Update | Role::Render | Role::Broadcast | Role::Query(_) => false,
    }
}

fn in_order(plan: &Plan, hook: &Hook, leaf: usize) -> Vec<usize> {
    let mut layer = [&plan.states[leaf].ancestors[..], &[leaf]].concat();
    if goes_downward(hook) {
        layer.reverse();
    }
    layer
}

fn layer_in_place(plan: &Plan, hook: &Hook, leaf: usize) -> TokenStream {
    let calls =
        in_order(plan, hook, leaf).into_iter().map(|it| call_in_place(plan, hook, it, leaf));
    let parents = bind_top_parents(plan, hook, leaf);
    quote!({ #parents #(#calls)* })
}

/// Returns the status of `part` of a method. No hook leads to `Refused`, so that says "go on".
fn unless_refused(plan: &Plan, part: TokenStream) -> TokenStream {
    let goes_on = plan.answer(quote!(Refused));
    quote!(match #part { #goes_on => {} __status => return __status })
}

/// The same, with each state's turn in a closure.
fn layer_apart(plan: &Plan, hook: &Hook, leaf: usize) -> TokenStream {
    let (variant, parents) = (plan.variant(leaf), bind_top_parents(plan, hook, leaf));
    let (stack, returns, goes_on) =
        (plan.stack(), plan.returns_status(), plan.answer(quote!(Refused)));
    let calls =
        in_order(plan, hook, leaf).into_iter().map(|it| call_in_place(plan, hook, it, leaf));
    let calls = calls.map(|call| {
        let turn =
            quote!(if let __sm::Slot::Full(#variant(__state)) = &mut #stack.top { #parents #call });
        unless_refused(plan, quote!(__sm::apart(|| #returns { #turn #goes_on })))
    });
    quote!({ #(#calls)* })
}

/// One state's turn: its time advances, it decides, it gets the hook, and its `after` is checked.
fn call_in_place(plan: &Plan, hook: &Hook, state: usize, leaf: usize) -> TokenStream {
    let (top, by, question_mark) =
        (&plan.states[leaf].ty, &plan.states[state].ty, plan.question_mark());
    let follow = |next: TokenStream, cause: &TokenStream, stayed: Option<TokenStream>| {
        let steps = steps(
            plan,
            quote!(Next),
            quote!(),
            0,
            quote!(: __sm::Known<#top, #by, { #cause.0 }> = __sm::PhantomData),
        );
        let stayed = stayed.into_iter();
        quote! {
            match #next {
                #(__sm::Next::Staying { .. } => return #stayed,)*
                #steps
                _ => {}
            }
        }
    };
    let (this, lent) = (receiver(state, leaf), bindings(plan.lenders(state)));
    let mut turn =
        timers::advance(plan, state, &this).filter(|_| hook.is_clock).unwrap_or_default();
    for hook in
        plan.decide.filter(|_| hook.asks_first).map(|it| &plan.hooks[it]).into_iter().chain([hook])
    {
        let (call, stayed) = (
            call(plan, hook, state, leaf),
            goes_downward(hook).then(|| plan.answer(quote!(Stayed))),
        );
        turn.extend(follow(quote!(#call #question_mark), &hook.cause, stayed));
    }
    if let Some((is_due, next)) = timers::check(plan, state, &this, &lent).filter(|_| hook.is_clock)
    {
        let fire = follow(next, &quote!(__sm::Cause::AFTER), None);
        turn.extend(quote!(if #is_due { #fire }));
    }
    turn
}

/// Says whether the hook goes on.
fn layer_replying(plan: &Plan, hook: &Hook, leaf: usize) -> TokenStream {
    let calls =
        in_order(plan, hook, leaf).into_iter().map(|it| turn_replying(plan, hook, it, leaf, true));
    let (parents, calls) = (bind_top_parents(plan, hook, leaf), quote!(#(#calls)&&*));
    if parents.is_empty() { calls } else { quote!({ #parents #calls }) }
}

/// The same turn as in [`call_in_place`]. A state that the hook reaches only `while_paused`, and
/// not `in_full`, takes no step that would replace its cover on every frame.
fn turn_replying(
    plan: &Plan,
    hook: &Hook,
    state: usize,
    bound: usize,
    in_full: bool,
) -> TokenStream {
    let (this, lent, question_mark) =
        (receiver(state, bound), bindings(plan.lenders(state)), plan.question_mark());
    let mut calls = Vec::new();
    for hook in plan
        .decide
        .filter(|_| hook.asks_first && in_full)
        .map(|it| &plan.hooks[it])
        .into_iter()
        .chain([hook])
    {
        let (path, name, arguments) = (plan.forwarded(state), &hook.name, names(&hook.params));
        calls.push(quote!(#path::#name(#this, #lent &mut __reply, #(#arguments),*) #question_mark));
    }
    let after = plan.states[state].timer.as_ref().and_then(|timer| timer.after);
    let waits = !in_full && after.is_some_and(|(edge, _)| plan.edges[edge].pushes());
    if let Some((is_due, next)) =
        timers::check(plan, state, &this, &lent).filter(|_| hook.is_clock && !waits)
    {
        calls.push(quote!((!#is_due || __sm::Reply::fire(&mut __reply, || #next))));
    }
    match timers::advance(plan, state, &this).filter(|_| hook.is_clock) {
        Some(advance) => quote!(({ #advance #(#calls)&&* })),
        None => quote!(#(#calls)&&*),
    }
}

/// The arms that take the edge in a `Next` or a `Reply`, whose first `skipped` fields are `first`.
fn steps(
    plan: &Plan,
    of: TokenStream,
    first: TokenStream,
    skipped: usize,
    place: TokenStream,
) -> TokenStream {
    let (stack, driver, changed) = (plan.stack(), plan.driver(), plan.answer(quote!(Changed)));
    let settled = plan.status_from(quote!(__sm::Stack::settle(&mut #stack, __place, #driver)));
    let changed = if plan.decide.is_some() { settled } else { changed };
    let [a, b, c] = [0, 1, 2].map(|field| syn::Index::from(field + skipped));
    let acted = plan.status_from(quote!(__sm::Stack::act(&mut #stack, __place, __action, #driver)));
    quote! {
        __sm::#of::Entering { #first #a: __verb, #b: __id, #c: __target, .. } => {
            let __place #place;
            __sm::Stack::enter(&mut #stack, __place, __verb, __id, __target, #driver);
            return #changed;
        }
        __sm::#of::Taking { #first #a: __action, .. } => {
            let __place #place;
            return #acted;
        }
    }
}

/// The variable that holds `state`, where `bound` is the one in `__state`.
fn receiver(state: usize, bound: usize) -> Ident {
    if state == bound { format_ident!("__state") } else { binding(state) }
}

fn call(plan: &Plan, hook: &Hook, state: usize, bound: usize) -> TokenStream {
    let (hooked, user_trait) =
        (plan.hooked(state), &plan.names.traits[plan.states[state].traits].hooks);
    let (name, args, arguments) = (&hook.name, &plan.args, names(&hook.params));
    let (this, lent) = (receiver(state, bound), bindings(plan.lenders(state)));
    quote!(<#hooked as #user_trait #args>::#name(#this, #lent #(#arguments),*))
}

/// Calls the layers under that of `leaf`, if a render or broadcast gets there.
fn look_beneath(plan: &Plan, hook: &Hook, leaf: usize) -> Option<TokenStream> {
    let (glue, name, arguments) = (plan.glue(), beneath_name(hook), names(&hook.params));
    let (end, slots) = below(plan, plan.states[leaf].ancestors.len(), hook.mutates);
    let question_mark = plan.question_mark();
    let call = quote!(#glue::#name(#end, #slots, #(#arguments),*) #question_mark;);
    match hook.beneath.get(leaf)? {
        Reach::Never => None,
        Reach::IfAsked => Some(quote!(if __is_open { #call })),
        Reach::Always => Some(call),
    }
}

fn beneath_name(hook: &Hook) -> Ident {
    format_ident!("beneath_{}", hook.name, span = proc_macro2::Span::call_site())
}

/// The glue's function that calls `hook` on the states that it reaches under the top layer.
pub fn beneath(plan: &Plan, hook: &Hook) -> Option<TokenStream> {
    hook.beneath.first()?;
    let (name, machine, params) = (beneath_name(hook), &plan.ty, &hook.params);
    let pausable = plan.called().filter(|&state| plan.states[state].is_pausable);
    let reusable = assert_reusable(params);
    if !hook.takes_edges() {
        let arms = pausable.map(|state| arm(plan, state, call(plan, hook, state, state)));
        let call = quote!(match __state { #(#arms)* _ => __sm::no_such_state() });
        let lowest = match hook.stops_midway {
            true => quote!(__sm::lowest_reached(__slots, __end, Self::is_transparent)),
            false => quote!(0),
        };
        let split = if hook.mutates { quote!(split_mut) } else { quote!(split) };
        let (reference, returns) = (reference(hook.mutates), plan.returns_fallibly(None));
        let (question_mark, done) = (plan.question_mark(), plan.succeed(None));
        return Some(quote! {
            #[inline]
            fn #name(__end: __sm::usize, __slots: #reference __sm::Slots<#machine>, #(#params),*) #returns {
                #reusable
                let mut __index = #lowest;
                while __index < __end {
                    let (__state, __parents) = __sm::#split(__slots, __index);
                    (#call) #question_mark;
                    __index += 1;
                }
                #done
            }
        });
    }

    let open = hook.opened_by.iter().map(|&state| plan.variant(state));
    let opens = quote!(|__state| match __state { #(#open(_) => true,)* _ => false });
    let mut indices = match hook.while_paused.is_empty() {
        true => quote!(__reached.start..__reached.end),
        false => quote!(0..__reached.end),
    };
    if goes_downward(hook) {
        indices = quote!(__sm::Iterator::rev(#indices));
    }
    let arms = pausable.map(|state| {
        let mut turn = turn_replying(plan, hook, state, state, true);
        if !hook.while_paused.is_empty() {
            let paused = hook
                .while_paused
                .binary_search(&state)
                .map(|_| turn_replying(plan, hook, state, state, false));
            let paused = paused.unwrap_or(quote!(true));
            turn = quote!(if __index >= __reached.start { #turn } else { #paused });
        }
        arm(plan, state, turn)
    });
    let (manager, args) = (&plan.names.manager, &plan.args);
    let (stack, driver) = (plan.stack_in(quote!(__this)), plan.driver_in(quote!(__this)));
    let (returns, goes_on) = (plan.returns_status(), plan.answer(quote!(Refused)));
    let status =
        plan.status_from(quote!(__sm::Stack::take(&mut #stack, __index, &mut __reply, #driver)));
    let address = timers::bind_address(hook, quote!(#stack));
    Some(quote! {
        #[inline]
        fn #name(__this: &mut #manager #args, #(#params),*) #returns {
            #reusable
            #address
            let mut __reply = __sm::Reply::None;
            let __reached = __sm::Stack::reached_beneath(&#stack, #opens);
            for __index in #indices {
                let (__state, __parents) = __sm::Stack::split_mut(&mut #stack, __index);
                if !match __state { #(#arms)* _ => true } {
                    return #status;
                }
            }
            #goes_on
        }
    })
}

/// An arm that binds `__state`, and its lenders from `__parents`, for `call`.
pub fn arm(plan: &Plan, state: usize, call: TokenStream) -> TokenStream {
    let variant = plan.variant(state);
    match plan
        .lenders(state)
        .first()
        .and_then(|_| bind(plan, plan.lenders(state), quote!(__parents)))
    {
        Some(bind) => quote!(#variant(__state) => { #bind #call }),
        None => quote!(#variant(__state) => #call,),
    }
}

/// Binds `parents`, which are of one layer, outermost first. `slots` starts where the layer does.
fn bind(plan: &Plan, parents: &[usize], slots: TokenStream) -> Option<TokenStream> {
    let innermost = parents.last()?;
    let patterns = plan.states[*innermost].ancestors.iter().chain([innermost]).map(|state| {
        let (variant, binding) = (plan.variant(*state), binding(*state));
        if parents.contains(state) {
            quote!(__sm::Slot::Full(#variant(#binding)))
        } else {
            quote!(_)
        }
    });
    Some(quote!(let [#(#patterns,)* ..] = #slots else { __sm::off_the_graph() };))
}

/// A parent without data is not looked up, since any value of its type is as good as another.
fn bind_top_parents(plan: &Plan, hook: &Hook, leaf: usize) -> TokenStream {
    let (ancestors, mutable) = (&plan.states[leaf].ancestors, hook.mutates);
    let (mut bound, mut with_data) = (TokenStream::new(), Vec::new());
    for &parent in ancestors {
        let (binding, state, reference) =
            (binding(parent), &plan.states[parent], reference(mutable));
        let ty = &state.ty;
        match state.data.is_unit() {
            true => {
                bound.extend(quote!(let #binding = #reference *__sm::ManuallyDrop::new(#ty {});))
            }
            false => with_data.push(parent),
        }
    }
    if !with_data.is_empty() {
        let ((start, slots), reference) =
            (below(plan, ancestors.len(), mutable), reference(mutable));
        let bind = bind(plan, &with_data, quote!(#reference #slots[__layer..]));
        bound.extend(quote!(let __layer = #start; #bind));
    }
    bound
}

/// What [`bind`] calls `parents`, as arguments.
pub fn bindings(parents: &[usize]) -> Option<TokenStream> {
    let bindings = parents.iter().map(|&parent| binding(parent));
    parents.first().map(|_| quote!(#(#bindings,)*))
}

fn binding(parent: usize) -> Ident {
    format_ident!("__parent_{parent}")
}

/// The index of the state that lies `height` under the top one, and the slots there.
fn below(plan: &Plan, height: usize, mutable: bool) -> (TokenStream, TokenStream) {
    let (machine, stack, reference) = (&plan.ty, plan.stack(), reference(mutable));
    let slots = if mutable { quote!(slots_mut) } else { quote!(slots) };
    let down = (height > 0).then(|| quote!(- #height));
    (
        quote!(__sm::Below::<#machine>::count(&#stack.below) #down),
        quote!(__sm::Below::<#machine>::#slots(#reference #stack.below)),
    )
}
