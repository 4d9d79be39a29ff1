//! Shows what a change does to the generated code. To accept one, run with `EXPANSION=overwrite`,
//! and read the difference.

use std::{env, fs};

use quote::quote;

#[test]
fn a_small_machine_expands_as_reviewed() {
    let machine = quote! {
        enum Game {
            #[state(initial, push(Paused))]
            Playing { level: u32 },
            #[state(pop)]
            Paused,
        }
    };
    let mut file: syn::File = syn::parse_quote!();
    file.items = super::expansion_of(quote!(context(world: &mut World), update(dt: f32)), machine);
    let (path, code) = ("src/tests/expansion.txt", prettyplease::unparse(&file));
    if env::var("EXPANSION").is_ok_and(|it| it == "overwrite") {
        fs::write(path, &code).unwrap();
    }
    assert!(code == fs::read_to_string(path).unwrap(), "{path} is out of date");
}
