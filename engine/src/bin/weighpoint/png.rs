//! A chart as a PNG, set in a bundled font so that it looks the same on a machine with none.

use std::sync::{Arc, LazyLock};

use base64::Engine;
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::present::chart::Picture;

static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(font)));
    }
    // For the scripts that it lacks.
    fonts.load_system_fonts();
    fonts.set_sans_serif_family("DejaVu Sans");
    Arc::new(fonts)
});

pub fn render(Picture { svg, size: [width, height], margin }: &Picture) -> Result<Vec<u8>> {
    let fonts = FontdbResolver::new(|| FONTS.clone());
    let tree = Tree::from_str(svg, &Options::default(), &Resolvers { font: &fonts, ..Resolvers::default() })
        .map_err(Error::internal)?;
    let mut pixels = Pixmap::new(*width, *height).ok_or_else(|| Error::internal("a chart has no size"))?;
    pixels.fill(Color::from_rgba8(0xfa, 0xf9, 0xf6, 0xff));
    let scale = (width - 2 * margin) as f32 / tree.size().width();
    resvg::render(
        &tree,
        Transform::from_scale(scale, scale).post_translate(*margin as f32, *margin as f32),
        &mut pixels.as_mut(),
    );
    pixels.encode_png().map_err(Error::internal)
}

pub fn base64(picture: &Picture) -> Result<String> {
    render(picture).map(|bytes| base64::engine::general_purpose::STANDARD.encode(bytes))
}
