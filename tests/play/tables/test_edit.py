from tests.samples.tables import chances, result


async def test_a_table_is_prep(gm, player):
    before = [
        (await player.tries(f"/table {line}")).message.reply
        for line in ("roll table:Plots", "show table:Plots", "export")
    ]
    await gm("/table set name:Plots entries:Treason")
    assert before == [
        (await player.tries(f"/table {line}")).message.reply
        for line in ("roll table:Plots", "show table:Plots", "export")
    ]
    assert "Plots" not in await player.offered("/table roll table:")
    rolled = await gm("/table roll table:Plots")
    assert rolled.private
    for label in ("Post", "Roll again", "Show rolls"):
        assert not (await rolled.refuses(label, by=player)).match("Plots|Treason")
    posted = await rolled.click("Post")
    assert (result(posted), posted.private, posted.labels, "Plots" in posted) == (
        "Treason",
        False,
        ["Keep"],
        False,
    )

    await gm("/table set name:News entries:Talk of [Plots] public:True")
    heard = await player("/table roll table:News")
    assert (result(heard), heard.private) == (r"Talk of \[Plots\]", False)
    told = await heard.click("Roll again", by=gm)
    assert (result(told), told.private) == ("Talk of Treason", True)


async def test_dice_that_were_only_told_from_old_rows_do_not_stay(gm):
    await gm("/table set name:T entries:2-6 A; 7-12 B")
    for name in ("T", "Ambushes"):
        assert "1d20, 2 rows" in await gm(f"/table set name:{name} entries:1-10 A; 11-20 B")
    await gm("/table set name:Top entries:See [t]", "/table set name:T")
    assert "Top may still call it by its old name" in await gm("name:U")


async def test_set_changes_only_what_is_given(gm):
    assert "1d3, 3 rows" in await gm("/table set name:T entries:A; B; C")
    assert "1d4, 4 rows" in await gm("/table set name:T entries:A; B; C; D")
    assert "1d4, 4 rows, public" in await gm("/table set name:t public:True")
    assert "1d8, 2 rows, public" in await gm("/table set name:T entries:1-2 A; 3-4 B dice:d8")
    assert "1d8, 2 rows, public" in await gm("/table set name:T entries:1-3 A; 4-6 B")
    assert "2d2, 3 rows" in await gm("/table set name:U entries:A; B; C", "/table set name:U dice:2d2")
    assert chances(await gm("/table show table:U")) == [("A", "25.00%"), ("B", "50.00%"), ("C", "25.00%")]
    assert "plain dice" in await gm.refused("/table set name:U dice:4d6kh3")


async def test_the_form(gm):
    assert (await gm("/table set name:Omens")).form.fields[1].value == ""
    assert "no rows" in await gm.refused("dice:2d6 public:True")
    assert [field.value for field in (await gm("Try again")).form.fields] == ["Omens", "", "2d6", True, False]
    assert "2d6, 2 rows, public" in await gm(r"entries:2-6 Crows\nat dusk\n7+ Fog")
    await gm("/table attach table:Omens on:new-day")
    assert (await gm("/table set name:omens")).form.fields[1].value == "2-6: Crows at dusk\n7-12: Fog"
    await gm("name:Signs")
    assert "Signs · 2d6, 2 rows, public · on new-day everywhere, always" in await gm("/table list")
    await gm(f"/table set name:Long entries:{'x' * 3000}; {'y' * 2000}")
    assert "too long for a form" in await gm.refused("/table set name:Long")


async def test_the_limits_of_a_campaign(table, gm):
    def lists(count, size, letter):
        return table.file("t.md", "".join(f"# {letter}{n}\n" + "- x\n" * size for n in range(count)))

    assert "5 tables" in await gm(f"/table import file:{lists(5, 10_000, 'A')}")
    assert "x" in await gm("/table roll table:A4 rolls:10000")
    assert len((await gm("/table show table:A0")).file.data.splitlines()) == 10_000
    assert "50,000 rows" in await gm.refused("/table set name:More entries:x")
    await gm("/campaign undo", f"/table import file:{lists(500, 2, 'B')}")
    assert "500 tables" in await gm.refused("/table set name:More entries:x")
    assert "4 MiB" in await gm.refused(f"/table import file:{table.file('t.txt', b'x' * (4 * 2**20 + 1))}")
