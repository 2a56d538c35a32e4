//! Embeds the built page: the folder that `WEIGHPOINT_SITE_DIR` names, as in `make build`, or the packed crate's `site`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=WEIGHPOINT_SITE_DIR");
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc") {
        // The limits on nesting suit the main thread's stack on Linux and macOS. On Windows it is an eighth of that.
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
    }
    let mut files = Vec::new();
    let named = env::var_os("WEIGHPOINT_SITE_DIR").filter(|folder| !folder.is_empty());
    if let Some(folder) = named.or_else(|| Path::new("site").is_dir().then(|| "site".into())) {
        let folder = fs::canonicalize(folder)?;
        println!("cargo::rerun-if-changed={}", folder.display());
        let mut folders = vec![(String::new(), folder)];
        while let Some((prefix, folder)) = folders.pop() {
            for entry in fs::read_dir(folder)? {
                let path = entry?.path();
                let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
                if path.is_dir() {
                    folders.push((name + "/", path));
                } else {
                    files.push(format!("({name:?}, include_bytes!({path:?})),"));
                }
            }
        }
    }
    files.sort();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("site.rs"), format!("&[{}]", files.concat()))?)
}
