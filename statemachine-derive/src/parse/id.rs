//! `id(..)` in `#[machine(..)]`.

use syn::parse::ParseStream;
use syn::{Meta, Path, Result};

use super::list;
use crate::errors::Errors;

#[derive(Default)]
pub struct IdOptions {
    pub derives: Vec<Path>,
    pub attrs: Vec<Meta>,
}

impl IdOptions {
    pub fn parse_item(&mut self, input: ParseStream, errors: &mut Errors) -> Result<bool> {
        let written = list::word(input, "an id option", "write one such as `derive(States)`")?;
        let words = ["derive", "attr"];
        list::keyword(&written, "id option", &words, input, errors, |keyword, errors| {
            if keyword == "derive" {
                let (wanted, example) = ("a derive's name", "derive(States)");
                self.derives.extend(list::arguments_of(input, keyword, wanted, example, errors)?);
            } else {
                let (wanted, example) = ("an attribute without its `#[..]`", "attr(repr(u16))");
                self.attrs.extend(list::arguments_of(input, keyword, wanted, example, errors)?);
            }
            Ok(true)
        })
    }
}
