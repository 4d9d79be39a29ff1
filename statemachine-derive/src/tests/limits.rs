use std::thread;

use proc_macro2::{Delimiter, TokenTree};
use syn::LitStr;

/// The errors of a machine in which each state leads on to the next by `edge`.
fn errors_of_chain(states: usize, edge: &'static str) -> Vec<String> {
    let expand = move || {
        let links: String =
            (1..states).map(|next| format!("#[state({edge}(S{next}))] S{},", next - 1)).collect();
        let item =
            format!("#[discard(())] enum Chain {{ #[state(initial)] {links} S{} }}", states - 1);
        let code = crate::expand(item.parse().unwrap(), false)
            .unwrap_or_else(syn::Error::into_compile_error);
        // At this level the only braces around a lone string are those of `compile_error!`.
        let message = |token| match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                syn::parse2(group.stream()).ok()
            }
            _ => None,
        };
        code.into_iter().filter_map(message).map(|message: LitStr| message.value()).collect()
    };
    // Too small for one frame of recursion per state.
    let small_stack = thread::Builder::new().stack_size(384 * 1024);
    small_stack.spawn(expand).unwrap().join().unwrap()
}

#[test]
fn the_longest_chain_is_checked_without_recursion() {
    assert_eq!(errors_of_chain(4096, "push"), [""; 0]);
}

#[test]
fn one_state_more_is_refused() {
    let errors = errors_of_chain(4097, "goto");
    assert_eq!(errors.len(), 1);
    assert!(errors[0].starts_with("`Chain` has 4097 states, and the limit is 4096"));
}
