//! Embeds the built page if `WEIGHPOINT_SITE_DIR` names its folder, as `make build` does.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=WEIGHPOINT_SITE_DIR");
    let mut files = Vec::new();
    if let Some(folder) = env::var_os("WEIGHPOINT_SITE_DIR").filter(|folder| !folder.is_empty()) {
        let folder = fs::canonicalize(folder)?;
        println!("cargo::rerun-if-changed={}", folder.display());
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.path().is_file() {
                files.push(format!("({:?}, include_bytes!({:?})),", entry.file_name(), entry.path()));
            }
        }
    }
    files.sort();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("site.rs"), format!("&[{}]", files.concat()))?)
}
