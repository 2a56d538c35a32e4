//! The built page and a decision, as one file that opens from disk.

use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::export::app_file::{pack, write};

use super::site::Site;
use crate::settings::Settings;

pub fn app_file(settings: &Settings, document: &Document) -> Result<Vec<u8>> {
    let site = Site::find(settings.site_folder())?;
    Ok(write(&pack(|name| site.file_of_the_release(name))?, document, settings.app_url())?.into())
}
