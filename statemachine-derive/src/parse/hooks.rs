//! Hook declarations, and the parameter lists that they share with `context(..)`.

use proc_macro2::{Group, Ident, Span, TokenStream};
use quote::{format_ident, quote_spanned};
use syn::parse::ParseStream;
use syn::{Result, Token, Type};

use super::list;
use crate::errors::{Errors, error};
use crate::expression::bracket_fragments;
use crate::recovery::{any_value, is_unknown_type};
use crate::tokens::{generated_at, mentioned_names};

pub struct Hook {
    pub name: Ident,
    pub kind: HookKind,
    pub params: Vec<Param>,
    /// Whether it takes `&mut self`.
    pub mutates: bool,
    /// A query's result.
    pub returns: Option<Type>,
    /// A query's default, as a block.
    pub default: Option<TokenStream>,
    /// It is the hook of the option `decide()`.
    pub decides: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HookKind {
    Update,
    Event,
    Render,
    Broadcast,
    Query,
}

#[derive(Clone)]
pub struct Param {
    pub name: Ident,
    pub ty: Type,
}

impl HookKind {
    pub const ALL: [Self; 5] =
        [Self::Update, Self::Event, Self::Render, Self::Broadcast, Self::Query];

    pub fn word(self) -> &'static str {
        match self {
            Self::Update => "update",
            Self::Event => "event",
            Self::Render => "render",
            Self::Broadcast => "broadcast",
            Self::Query => "query",
        }
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.word() == word)
    }

    /// Whether hooks of this kind get the context and return a `Next`.
    pub fn takes_edges(self) -> bool {
        matches!(self, Self::Update | Self::Event)
    }
}

impl Hook {
    pub fn without_params(name: Ident, kind: HookKind) -> Self {
        Self {
            name,
            kind,
            params: Vec::new(),
            mutates: !matches!(kind, HookKind::Render | HookKind::Query),
            returns: None,
            default: None,
            decides: false,
        }
    }

    /// The hook `decide`, which the option of that name declares and a `when` implies.
    pub fn decide(span: Span) -> Self {
        Self { decides: true, ..Self::without_params(Ident::new("decide", span), HookKind::Update) }
    }

    /// Whether it is an update hook, and not `decide`.
    pub fn is_update(&self) -> bool {
        self.kind == HookKind::Update && !self.decides
    }

    /// Whether it is an update or event hook, and not `decide`. An `on` can name these.
    pub fn is_update_or_event(&self) -> bool {
        self.kind.takes_edges() && !self.decides
    }

    /// Reads what follows `keyword`, the word for the hook's kind.
    pub fn parse(
        name: Ident,
        kind: HookKind,
        keyword: &Ident,
        input: ParseStream,
        errors: &mut Errors,
    ) -> Self {
        let mut hook = Self::without_params(name, kind);
        let tokens = list::arguments(input, keyword, &format!("{}(name: Type)", kind.word()));
        let Ok(tokens) = tokens.map_err(|error| errors.push(error)) else {
            list::skip_item(input);
            return hook;
        };
        list::each(tokens, errors, |input, errors| {
            match list::attempt(input, Receiver::parse) {
                Some(receiver) => hook.set_receiver(&receiver, errors),
                None => hook.params.push(Param::parse(input, hook.params.len(), "own", errors)?),
            }
            Ok(true)
        });
        hook.returns = result_type(kind, keyword, input, errors);
        hook.default = default(&hook, input, errors);
        hook
    }

    fn set_receiver(&mut self, receiver: &Receiver, errors: &mut Errors) {
        if receiver.is_reference
            && (receiver.is_mutable == self.mutates || self.kind == HookKind::Render)
        {
            self.mutates = receiver.is_mutable;
        } else {
            let takes = if self.mutates { "&mut self" } else { "&self" };
            let problem = format!("a hook of kind `{}` takes `{takes}`", self.kind.word());
            errors.at(
                receiver.span,
                problem,
                "leave `self` out; only `render(&mut self, ..)` has a choice",
            );
        }
    }
}

struct Receiver {
    span: Span,
    is_reference: bool,
    is_mutable: bool,
}

impl Receiver {
    fn parse(input: ParseStream) -> Result<Self> {
        Ok(Self {
            is_reference: input.parse::<Option<Token![&]>>()?.is_some(),
            is_mutable: input.parse::<Option<Token![mut]>>()?.is_some(),
            span: input.parse::<Token![self]>()?.span,
        })
    }
}

fn result_type(
    kind: HookKind,
    keyword: &Ident,
    input: ParseStream,
    errors: &mut Errors,
) -> Option<Type> {
    let example = "title = query() -> &str";
    if kind != HookKind::Query {
        if input.peek(Token![->]) {
            let problem = format!("a hook of kind `{}` declares no result", kind.word());
            let help =
                "only a query does; for hooks that can fail, add the option `error = MyError`";
            errors.over(list::skip_item(input), problem, help);
        }
        return None;
    }
    let parsed = list::expect::<Token![->]>(
        input,
        keyword.span(),
        "`->` and the query's result type",
        example,
    )
    .and_then(|_| list::expect::<Type>(input, keyword.span(), "the query's result type", example))
    .and_then(|ty| {
        if mentioned_names(&ty).contains("impl") {
            let help =
                "every state must answer with the same type: name it, or use a `Box<dyn ..>`";
            return Err(error(keyword.span(), "a query cannot return `impl Trait`", help));
        }
        Ok(ty)
    });
    Some(list::type_or_unknown(parsed, input, errors))
}

fn default(hook: &Hook, input: ParseStream, errors: &mut Errors) -> Option<TokenStream> {
    let (span, has_block) = (input.span(), input.peek(syn::token::Brace));
    if hook.kind != HookKind::Query {
        if has_block {
            let help = "remove it, and write the hook in each state's impl";
            errors.over(list::skip_item(input), "only a query has a default", help);
        }
        return None;
    }
    let statements = if has_block {
        bracket_fragments(input.parse::<Group>().ok()?.stream())
    } else if input.parse::<Option<Token![=]>>().ok()?.is_some() {
        let help = "write it like `anim = query() -> &str { \"idle\" }`";
        errors.at(span, "a query's default is a block", help);
        list::skip_item(input)
    } else {
        // A default may have been skipped, along with a result type that was not understood.
        return hook.returns.as_ref().is_some_and(is_unknown_type).then(any_value);
    };
    // With braces of the macro's own, which no lint calls needless.
    Some(quote_spanned!(generated_at(span)=> { #statements }))
}

impl Param {
    pub fn parse_into(context: &mut Vec<Self>, tokens: TokenStream, errors: &mut Errors) {
        list::each(tokens, errors, |input, errors| {
            context.push(Self::parse(input, context.len(), "context", errors)?);
            Ok(true)
        });
    }

    /// A parameter that has no usable name is called after its `list` and `position`.
    fn parse(input: ParseStream, position: usize, list: &str, errors: &mut Errors) -> Result<Self> {
        let example = "world: &mut World";
        let span = input.span();
        let unnamed = format_ident!("{list}_{position}", span = span);
        input.parse::<Option<Token![mut]>>()?;
        let name = if input.peek2(Token![:]) && !input.peek2(Token![::]) {
            let name = match input.parse::<Option<Token![_]>>()? {
                Some(_) => unnamed,
                None => list::expect(input, span, "a parameter's name", example)?,
            };
            input.parse::<Token![:]>()?;
            name
        } else {
            // Other options may go by the name of a parameter that lacks only its type.
            let word = syn::parse2::<Ident>(list::skip_item(input)).ok();
            let name = word.filter(|it| it.to_string().starts_with(char::is_lowercase));
            let error = error(
                span,
                "a parameter needs a name and a type",
                format!("write it like `{example}`"),
            );
            return Ok(Self::new(name.unwrap_or(unnamed), errors.unknown_type(error)));
        };
        let ty = list::expect(input, name.span(), &format!("the type of `{name}`"), example);
        Ok(Self::new(name, list::type_or_unknown(ty, input, errors)))
    }

    /// The name gets a hygiene of its own, so that it meets neither generated locals nor the
    /// paths that the user gives in other options.
    fn new(mut name: Ident, ty: Type) -> Self {
        name.set_span(Span::mixed_site().located_at(name.span()));
        Self { name, ty }
    }
}
