//! Shell completions and the man page, from the same definitions as `--help`.

use clap_complete::Shell;
use clap_mangen::Man;

use super::help;
use super::output::Out;

pub fn completions(shell: Shell, out: Out<'_>) -> anyhow::Result<()> {
    // The generator panics if a write fails, as one to a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut help::with_help_command(help::program()),
        "qiku",
        &mut script,
    );
    Ok(out.write_all(&script)?)
}

/// One page, with each command's help as a section of its own.
pub fn man_page(out: Out<'_>) -> anyhow::Result<()> {
    let mut program = help::program().disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    for command in program.get_subcommands_mut() {
        let (title, help) = (
            format!("QIKU {}", command.get_name().to_uppercase()),
            command.render_help().to_string(),
        );
        let mut section = clap_mangen::roff::Roff::new();
        section
            .control("SH", [title.as_str()])
            .control("nf", [])
            .text([clap_mangen::roff::roman(help)])
            .control("fi", []);
        section.to_writer(out)?;
    }
    Ok(())
}
