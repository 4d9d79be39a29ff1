//! Whatever stands in the attributes, the macro gives valid code, and errors on the user's tokens.

use std::panic::catch_unwind;

use fastrand::Rng;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;

use super::errors_of;

const OPTIONS: &str = "
    context(world: &mut World<'_, T>, tick: u32), update(dt: f32), key = event(key: Key),
    draw = render(&mut self, ui: &mut impl Ui), resize = broadcast(_: u32), title = query() -> &str,
    decide(), clock = update.dt, anim = query(flip: bool) -> &str { idle(flip) },
    error = Box<dyn Error>, output = (u8, T), on_change = log::step,
    any(reset(Menu), push(NoPad), quit, when(!world.has_pad, push(NoPad)),
        on(key(Key::F4 | Key::Q) if tick > 0, quit((0, world.take()?)))),
    derive(Debug), attr(require(Body)), id(derive(States)), prefix = Game, crate = ::engine::sm";

const STATES: [(&str, &str); 7] = [
    ("initial, goto(Playing), quit, anim = format!(\"{flip}\").leak()", "Menu"),
    (
        "children(Idle, Walk), lend, push(Paused), goto(Over(u32)), timed, while_paused(update),
        history(world.last), when(self.is_won() && dt > 0.0, goto_into(Menu)), on(key, stay)",
        "Playing { level: T, elapsed: f32 }",
    ),
    (
        "after(wait::<T, 2>(playing.level) / world.speed, goto(Walk)),
        when(let Some(to) = world.goal, goto(Walk { to, speed: 1 }))",
        "Idle",
    ),
    ("goto(Idle, Menu), after(self.length, goto(Idle))", "Walk(walk::Walk)"),
    (
        "transparent = Self::is_dim, through(update, key, anim), pop, pop(Choice, Vec<u8>),
        on(key(Key::Digit(n)), pop(Choice = Choice(n)))",
        "Paused",
    ),
    (
        "reset(Playing), transparent,
        after(once(world.roll()), when(world.lives > 0, goto(Walk = Walk::new(3))), reset(Idle))",
        "Over",
    ),
    ("through, after(0.5, pop), anim = if self.is_late() != flip { A } else { B }", "NoPad"),
];

/// Tokens that the attributes above lack.
const STRANGERS: &str = "unbounded r#type Меню Self _ fn 'a 7 # $ ; | () [x] {} ScreenId stop enter
    starting_at timeout parent \"{self}\"";

const ROUNDS: u64 = 300;

#[test]
fn the_unmutated_machine_is_right() {
    let (options, item) = assemble(&attributes());
    assert_eq!(errors_of(options, item).len(), 0);
}

#[test]
fn mutated_attributes_give_code_or_a_spanned_error() {
    let mut refused = 0;
    for seed in 0..ROUNDS {
        let mut rng = Rng::with_seed(seed);
        let mut attributes = attributes();
        let pool = attributes.iter().cloned().chain([STRANGERS.parse().unwrap()]);
        let pool: Vec<TokenTree> = pool.flat_map(every_token).collect();
        for _ in 0..rng.usize(1..4) {
            let index = if rng.bool() { 0 } else { rng.usize(..attributes.len()) };
            attributes[index] = mutate(attributes[index].clone(), &pool, &mut rng);
        }

        let (options, item) = assemble(&attributes);
        let input = format!("seed {seed}: #[machine({options})] {item}");
        let handed_over = quote!(#[discard((#options))] #item);
        let for_editor = || crate::handoff::receive(handed_over, true).map(crate::editor::expand);
        assert!(catch_unwind(for_editor).is_ok_and(|code| code.is_ok()), "{input}");
        let errors =
            catch_unwind(|| errors_of(options, item)).unwrap_or_else(|_| panic!("{input}"));
        for (message, span) in &errors {
            assert!(!span.byte_range().is_empty(), "no span for {message:?} in {input}");
        }
        refused += u64::from(!errors.is_empty());
    }
    assert!((ROUNDS / 2..ROUNDS).contains(&refused), "{refused} were refused");
}

/// The machine's attribute, then each state's.
fn attributes() -> Vec<TokenStream> {
    let sources = [OPTIONS].into_iter().chain(STATES.map(|(attribute, _)| attribute));
    sources.map(|source| source.parse().unwrap()).collect()
}

fn assemble(attributes: &[TokenStream]) -> (TokenStream, TokenStream) {
    let head: TokenStream = "#[derive(Debug)] pub enum Screen<T: Copy>".parse().unwrap();
    let variants = STATES.map(|(_, variant)| variant.parse::<TokenStream>().unwrap());
    let states = &attributes[1..];
    (attributes[0].clone(), quote!(#head { #(#[state(#states)] #variants,)* }))
}

fn every_token(tokens: TokenStream) -> Vec<TokenTree> {
    let with_contents = |token: TokenTree| match &token {
        TokenTree::Group(group) => [every_token(group.stream()), vec![token]].concat(),
        _ => vec![token],
    };
    tokens.into_iter().flat_map(with_contents).collect()
}

/// One slip, at any depth.
fn mutate(tokens: TokenStream, pool: &[TokenTree], rng: &mut Rng) -> TokenStream {
    let mut tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let other = pool[rng.usize(..pool.len())].clone();
    if tokens.is_empty() {
        return other.into();
    }
    let at = rng.usize(..tokens.len());
    match (&tokens[at], rng.u8(..6)) {
        (TokenTree::Group(group), 1..) => {
            let mut mutated = Group::new(group.delimiter(), mutate(group.stream(), pool, rng));
            mutated.set_span(group.span());
            tokens[at] = mutated.into();
        }
        (_, 0) => drop(tokens.remove(at)),
        (_, 1) => tokens.truncate(at),
        (_, 2) => tokens.insert(at, other),
        (_, 3) => tokens.insert(at, tokens[at].clone()),
        _ => tokens[at] = other,
    }
    tokens.into_iter().collect()
}
