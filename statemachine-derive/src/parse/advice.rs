//! Advice for an unknown word that is no typo, such as a keyword of another library.

use crate::suggest::closest;

/// The keyword that `word` stands for in other libraries, or in plain English.
pub fn synonym(word: &str) -> Option<&'static str> {
    Some(match word {
        "ctx" => "context",
        "time" => "clock",
        "start" | "default" => "initial",
        "exit" | "stop" => "quit",
        "if" | "guard" | "condition" | "always" => "when",
        "back" => "pop",
        "ignore" | "consume" => "stay",
        "remember" => "history",
        "timeout" | "delay" | "wait" => "after",
        _ => return None,
    })
}

/// For a word that `#[machine(..)]` does not know.
pub fn in_machine(word: &str, has_params: bool, is_param: bool) -> Option<String> {
    Some(match word {
        _ if is_param => format!("to give it to every hook, write `context({word}: ..)`"),
        "initial" | "children" | "transparent" | "timed" | "after" | "pop" | "history" => {
            format!("move it to a variant, in `#[state({word} ..)]`")
        }
        "goto" | "reset" | "quit" | "when" | "on" => {
            "move it to a variant's `#[state(..)]`, or for all states put it in `any(..)`"
                .to_owned()
        }
        "push" | "overlay" => "for an overlay on any state, write `any(push(Console))`".to_owned(),
        "enter" | "exit" | "pause" | "resume" => {
            "remove it: every machine has this hook, and gives it the `context(..)`".to_owned()
        }
        "fn" => "leave `fn` out, as in `update(dt: f32)`".to_owned(),
        "async" => "leave it out, since hooks cannot be `async`".to_owned(),
        _ if has_params => format!(
            "a hook of your own name needs a kind, as in `{word} = update(..)`; \
             the others are `event`, `render`, `broadcast` and `query`"
        ),
        _ => return None,
    })
}

/// For a word that `#[state(..)]` does not know.
pub fn in_state(word: &str, is_query: bool) -> Option<String> {
    Some(match word {
        _ if is_query => format!("to answer that query, write `{word} = ..`"),
        "parent" | "superstate" => "list this state in its parent's `children(..)`".to_owned(),
        "decide" => {
            "add `decide()` to `#[machine(..)]`, and write it in the state's impl".to_owned()
        }
        "goto_into" | "stay" => {
            format!("put it in a trigger, as in `on(hook, {word} ..)`; a hook needs no such edge")
        }
        "else" | "otherwise" => "end the state's triggers with `when(true, edge)`".to_owned(),
        "enter" | "entry" | "on_enter" | "on_entry" | "on_exit" | "action" | "actions" => {
            "write `enter` or `exit` in the state's impl of the hooks trait".to_owned()
        }
        "update" | "event" | "on_event" => "write `on(hook, edge)`".to_owned(),
        "once" => "put it in a timer: `after(once(duration), edge)`".to_owned(),
        "final" => "a state without edges is final; to stop the machine, write `quit`".to_owned(),
        "clock" => "move it to `#[machine(..)]`".to_owned(),
        _ if word.starts_with(char::is_uppercase) => format!("for an edge, write `goto({word})`"),
        _ => return None,
    })
}

/// Whether `word` is one of `known`, or will be taken for one.
pub fn is_guessable(word: &str, known: &[&str]) -> bool {
    synonym(word).is_some_and(|meant| known.contains(&meant)) || closest(word, known).is_some()
}
