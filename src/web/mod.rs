//! The browser page.

pub fn serve(_: qiku::Database, _: u16, _: impl FnOnce(&str)) -> anyhow::Result<()> {
    anyhow::bail!("the page is not built yet")
}
