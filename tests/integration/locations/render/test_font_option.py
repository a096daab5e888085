from locations.render.fonts import packaged_font


def test_the_font_option_takes_a_font_and_refuses_any_other_file(tree, cli, tmp_path):
    field = tree.generate("battle", name="Field", seed=1)
    command = ("render", field.address, "--out", str(tmp_path / "field.svg"), "--font")
    refused = cli(*command, __file__)
    assert refused.exit_code and "TrueType" in refused.output
    assert not (tmp_path / "field.svg").exists()
    assert cli(*command, str(packaged_font("r").path)).exit_code == 0
