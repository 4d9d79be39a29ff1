//! The items of `#[serde(..)]`, many of which can differ between writing and reading.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, LitStr, Meta, Token, WherePredicate, parse_quote};

use super::SerdeTrait;
use crate::errors::Errors;
use crate::parse::items_of;
use crate::tokens::last_segment;

#[derive(Clone, Default)]
pub struct Items(pub Vec<Meta>);

impl Items {
    /// For attributes that stay where they are, so that serde reports what is wrong with them.
    pub fn within(attrs: &[Attribute]) -> Self {
        let mut items = Self::default();
        for attr in attrs.iter().filter(|attr| attr.path().is_ident("serde")) {
            items.0.extend(items_of::<Meta>(attr, &mut Errors::default()));
        }
        items
    }

    pub fn find(&self, keys: &[&str]) -> Option<&Meta> {
        self.0.iter().find(|item| is_any(item, keys))
    }

    pub fn has(&self, keys: &[&str]) -> bool {
        self.find(keys).is_some()
    }

    pub fn only(&self, keys: &[&str]) -> Self {
        self.clone().take(keys)
    }

    pub fn take(&mut self, keys: &[&str]) -> Self {
        let (taken, left) = self.0.drain(..).partition(|item| is_any(item, keys));
        self.0 = left;
        Self(taken)
    }

    /// The text of `key = ".."`, or of that side in `key(serialize = "..", deserialize = "..")`.
    pub fn value(&self, key: &str, side: SerdeTrait) -> Option<LitStr> {
        let value_in = |item: &Meta| match item {
            Meta::NameValue(pair) => syn::parse2(pair.value.to_token_stream()).ok(),
            Meta::List(sides) => {
                let sides = sides.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
                Self(sides.ok()?.into_iter().collect()).value(side.word(), side)
            }
            Meta::Path(_) => None,
        };
        self.0.iter().filter(|item| is_any(item, &[key])).find_map(value_in)
    }

    /// Gives `key` a value on each side that has none.
    pub fn fill(&mut self, key: &str, value: &dyn Fn(SerdeTrait) -> Option<LitStr>) {
        for side in SerdeTrait::BOTH {
            if let (None, Some(value)) = (self.value(key, side), value(side)) {
                let (key, side) = (format_ident!("{key}"), format_ident!("{}", side.word()));
                self.0.push(parse_quote!(#key(#side = #value)));
            }
        }
    }

    /// Adds those of `more` whose keys are new.
    pub fn inherit(&mut self, more: Self) {
        for item in more.0 {
            if !self.has(&[&last_segment(item.path())]) {
                self.0.push(item);
            }
        }
    }

    /// The predicates of `bound`. An empty one still keeps serde from working out its own.
    pub fn bound(&self, side: SerdeTrait) -> Option<Vec<WherePredicate>> {
        let text = self.value("bound", side)?;
        let predicates = text.parse_with(Punctuated::<_, Token![,]>::parse_terminated).ok()?;
        Some(predicates.into_iter().collect())
    }

    /// Makes one `bound` for each side, of what is there and of `more`.
    pub fn add_bounds(&mut self, more: &dyn Fn(SerdeTrait) -> Option<Vec<WherePredicate>>) {
        // What cannot be read stays, for serde to report.
        let is_read = |item: &Meta| {
            let item = Self(vec![item.clone()]);
            let sides =
                SerdeTrait::BOTH.iter().filter(|&&side| item.value("bound", side).is_some());
            sides.map(|&side| item.bound(side).is_some()).min() == Some(true)
        };
        if !self.only(&["bound"]).0.iter().all(is_read) {
            return;
        }
        let written = self.take(&["bound"]);
        self.fill("bound", &|side| {
            let predicates = join(written.bound(side), more(side))?;
            let text = quote!(#(#predicates),*).to_string();
            Some(parse_quote!(#text))
        });
    }

    /// Whether a variant or field with these items does without its type's impl.
    pub fn bypass(&self, side: SerdeTrait) -> bool {
        self.skip(side) || self.has(&["with", &format!("{}_with", side.word())])
    }

    pub fn skip(&self, side: SerdeTrait) -> bool {
        match side {
            SerdeTrait::Serialize => self.has(&["skip", "skip_serializing"]),
            SerdeTrait::Deserialize => self.has(&["skip", "skip_deserializing"]),
        }
    }
}

impl ToTokens for Items {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let items = &self.0;
        if !items.is_empty() {
            tokens.extend(quote!(#[serde(#(#items),*)]));
        }
    }
}

/// Both lists, or `None` if there is neither.
pub fn join<T>(first: Option<Vec<T>>, second: Option<Vec<T>>) -> Option<Vec<T>> {
    first.into_iter().chain(second).reduce(|mut all, more| {
        all.extend(more);
        all
    })
}

fn is_any(item: &Meta, keys: &[&str]) -> bool {
    keys.iter().any(|key| item.path().is_ident(key))
}
