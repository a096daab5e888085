import json

import pytest

OPTIONS = {"size": [30, 20], "features": [{"type": "place", "kind": "port", "at": "south", "name": "Zoë"}]}
TOML = 'size = "30 X 20"\n[[features]]\ntype = "place"\nkind = "port"\nat = "South"\nname = " Zoë "'


def test_the_demo_is_harmless_to_run_twice(cli, tree, tmp_path):
    first = cli("demo", "--seed", 7, "--out", tmp_path, "--json")
    result, stored = json.loads(first.stdout), tree.descendants("aldor")
    start, end = (tree.ancestors(result["route"][each]["id"]) for each in ("from", "to"))
    assert [each.kind for each in start] == ["world", "dungeon", "level"] and start[-1].number == 3
    assert result["route"]["to"]["key"].startswith("tavern") and end[1].kind == "town"
    assert sorted(each.name for each in tmp_path.glob("*.png")) == [
        "dungeon-7.png",
        "party-7.png",
        "world-7.png",
    ]
    level = tree.get(result["party"]["location_id"]).parent_id
    assert 3 < len(tree.for_party("Red Company").children(level)) < len(tree.children(level))
    second = cli("demo", "--seed", 7, "--out", tmp_path)
    assert second.exit_code == 0 and "--force" not in second.stderr
    assert f"{result['route']['hours']:.1f} hours" in second.stdout and "sunken-crypt" in second.stdout
    assert tree.descendants("aldor") == stored and len(tree.roots()) == 1


def test_flags_become_options(cli, tree):
    flags = "--name Isle --seed 3 --size 20x16 --pin mountains@10,8 --set weights.ocean=0.5"
    assert cli("generate", "wfc-world", *flags.split()).exit_code == 0
    solved = tree.map("isle")["wfc"]
    assert (solved["width"], solved["tiles"][solved["grid"][8][10]]) == (20, "mountains")
    assert cli("regenerate", "isle", "--set", "weights.forest=1").exit_code == 0
    assert tree.generation("isle")["options"]["weights"] == {"ocean": 0.5, "forest": 1}
    assert "nothing changes" in cli("regenerate", "isle").stdout


def test_a_dry_run_and_a_refusal_store_nothing(cli, tree):
    assert "Would generate" in cli("generate", "dungeon", "--dry-run").stdout
    refused = cli("generate", "wfc-world", "--pin", "ocean@5,5", "--pin", "mountains@8,5")
    assert refused.exit_code == 1 and "5,5" in refused.stderr and "8,5" in refused.stderr
    assert tree.roots() == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "bom.json",
            json.dumps(OPTIONS, ensure_ascii=False, indent=1).replace("\n", "\r\n").encode("utf-8-sig"),
        ),
        (
            "CAPS.TOML",
            TOML.encode(),
        ),
    ],
    ids=["json", "toml"],
)
def test_an_options_file_as_people_save_it(cli, tree, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert "Zoë" in cli("generate", "world", "--name", "A", "--seed", 1, "--options", tmp_path / name).stdout
    assert tree.map("a") == tree.preview("world", seed=1, options=OPTIONS).representation_data


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"land": 0.5,}', "not valid JSON"),
        (b'{"land": 0.5, "land": 0.6}', "given twice"),
        ('{"land": 0.5}'.encode("utf-16"), "not UTF-8"),
        (b"5", "must hold an object"),
        (b"[" * 100_000, "not valid JSON"),
        (b" " * 5_000_001, "limit of 5,000,000"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_options_file_names_its_cause(cli, tmp_path, content, cause):
    (tmp_path / "options.json").write_bytes(content)
    refused = cli("generate", "world", "--options", tmp_path / "options.json")
    assert refused.exit_code == 1 and cause in refused.stderr
