"""The same four baskets in every way that people write them, and files that only look like another layout."""

import pytest

from fimviz.io.options import AmbiguousError
from tests.io.samples import TEA, baskets, baskets_of, load, log

PLAIN = "tea,jam\ntea,jam,bread\ntea,bread\njam\n"
PADDED = "tea,jam,\ntea,jam,bread\ntea,bread,\njam,,\n"


def rows(form, between=",", header=None, item="{}"):
    lines = [
        form.format(n=n, items=between.join(map(item.format, line.split(","))), size=line.count(",") + 1)
        for n, line in enumerate(PLAIN.split(), 1)
    ]
    return "\n".join([header, *lines] if header else lines) + "\n"


def numbered(text, form="{},"):
    return "".join(form.format(n) + line for n, line in enumerate(text.splitlines(keepends=True), 1))


BASKET_FILES = [
    PLAIN,
    PADDED,
    *(rows("{items}", sign) for sign in (";", "\t", "|", " ", ", ", "  ", " ; ", " | ")),
    rows("{items},"),
    rows("{items}", item='"{}"'),
    rows("{items}", ", ", item='"{}"'),
    rows("{items}", ", ", item="'{}'"),
    rows("{items}", " ", item='"{}"'),
    *(
        rows(form)
        for form in ("{n},{items}", "T{n},{items}", "T{n}00,{items}", "2024-01-0{n},{items}", "{size},{items}")
    ),
    rows("{n},2024-01-0{n},{items}"),
    rows("#100{n},{items}"),
    rows("{n} {items}", " "),
    rows("T{n} {items}", " "),
    rows("T{n} {items}", " ", header="TID Items"),
    rows("{n},{items}", header="TID,Items"),
    rows("{n},{items}", header="TID"),
    rows("{items}", header="items"),
    rows("{items}", header="Transactions"),
    rows("{items}", header="item1,item2,item3"),
    rows("{items}", header="# made by hand"),
    rows("{items}", header="Sales report\n"),
    rows("{items}", " ", header="Sales report\n"),
    rows("{items}", header="Corner shop\n"),
    "Item 1,Item 2,Item 3\n" + PADDED,
    "Produkt_1,Produkt_2,Produkt_3\n" + PADDED,
    "V1,V2,V3\n" + PADDED,
    "0,1,2\n" + PADDED,
    "1,2,3\n" + PADDED,
    "Items,,\n" + PADDED,
    "item,item,item\n" + PADDED,
    "first,second,third\n" + PADDED,
    ",0,1,2\n" + numbered(PADDED),
    "id,Item1,Item2,Item3\n" + numbered(PADDED),
    "id,items,,\n" + numbered(PADDED),
    "Item(s),Item 1,Item 2,Item 3\n2,tea,jam,\n3,tea,jam,bread\n2,tea,bread,\n1,jam,,\n",
    "Customer,Item 1,Item 2,Item 3\nAnn,tea,jam,\nBo,tea,jam,bread\nAnn,tea,bread,\nCy,jam,,\n",
    *(PADDED.replace(",,", f",{pad},").replace(",\n", f",{pad}\n") for pad in ("NaN", "None", "0", "-")),
    "Title\n\nItem 1,Item 2,Item 3\n" + PADDED,
]
ONE_CELL_FILES = [
    rows('"{items}"'),
    rows('"{items}"', header="Products"),
    rows('"{items}"', ", ", header="basket"),
    rows('{n},"{items}"'),
    rows("{n},{items}", ";"),
    rows("{n},{items}", "|"),
    rows("{n};{items}"),
    rows("T{n}\t{items}", ", "),
    rows("T{n}\t{items}", ", ", header="TID\tList of item IDs"),
    rows("{n}\t{items}", " "),
    rows("{n},{items}", " "),
    *(rows("{n},{items}", sign, header="id,items") for sign in (";", "|", " ", "; ")),
    rows("{n};{items}", header="Bon;Waren"),
    rows('{n},"{items}"', header="k,stuff"),
    rows('"{items}",{n}', header="items,order_id"),
    rows('{n},Ann,"{items}",{size}', header="Transaction_ID,Customer_Name,Product,Total_Items"),
    rows('{n},"{items}",{size}', header="id,items,count"),
    rows('7,2024-01-0{n},"{items}"', header="customer,date,items"),
    rows('{n},"[{items}]"', ", ", header="id,items", item="'{}'"),
    rows('{n},"[{items}]"', ", ", header="id,items", item='""{}""'),
    rows("{n},[{items}]", " ", header=",Product", item="'{}'"),
    rows('{n},"frozenset({{{items}}})"', ", ", header="id,items", item="'{}'"),
    rows('{n},"{{{items}}}"', header="id,items"),
    rows("{n},{{{items}}}", header="id,items"),
    rows('{n},"{items}"', "\n", header="id,items"),
    *(rows("{n},{items}", sign, header="id,items") for sign in (" + ", "/", " & ")),
    rows("{n},\"{{'ham': 0, {items}}}\"", ", ", header="id,items", item="'{}': 2"),
    rows("| {n} | {items} |", ", ", header="| TID | Items |\n|---|---|"),
]
LECTURE_FILES = [
    *(
        rows(form, ", ")
        for form in (
            "T{n}: {items}",
            "t{n} = {{{items}}}",
            "t{n}={{{items}}},",
            "T{n} {{{items}}}",
            "T{n}: {{{items}}}",
            "{{{items}}}",
            "[{items}]",
            "({items})",
            "{n}. {items}",
            "{n}) {items}",
            "{n}: {items}",
            "T{n} - {items}",
            "T{n} -> {items}",
            "T{n}00 {items}",
            "Transaction {n}: {items}",
            "  T{n} : {items} ",
            "- {items}",
            "T{n}: {items}.",
            "T{n}: {items};",
        )
    ),
    rows("T{n}: {items}", " "),
    rows("T{n}: {items}", ";"),
    rows("t{n} = {{{items}}}", " "),
    rows("[{items}]", ", ", item="'{}'"),
    rows("T{n}: {items}", ", ", header="Example 6.1"),
    rows("T{n}: {items}", ", ", header="Corner shop\n"),
    rows("T{n}   {items}", ", ", header="TID  Items"),
    rows("T{n}: {items}", ", ", header="minsup: 50%") + "min_conf = 0.8\n",
    "D = {{tea, jam}, {tea, jam, bread}, {tea, bread}, {jam}}",
    "T1={tea,jam}; T2={tea,jam,bread}; T3={tea,bread}; T4={jam}",
    "Ann: tea, jam\nBo: tea, jam, bread\n\nCy: tea, bread\nDi: jam",
    "[['tea', 'jam'],\n ['tea', 'jam', 'bread'],\n ['tea', 'bread'],\n ['jam']]",
    "dataset = [['tea', 'jam'], ['tea', 'jam', 'bread'], ['tea', 'bread'], ['jam']]",
]
LOG_FILES = [
    log(),
    log(None),
    log(None, "T{id},{item}"),
    log(None, "{id} {item}"),
    log(None, "2024-01-0{id},{id},{item}"),
    log(None, "{id},{item},2"),
    log("item,order", "{item},{id}"),
    log("k,v"),
    log("name,item", "Ann {id},{item}"),
    log("table,item", "no. {id},{item}"),
    log('"order_id,item"', '"{id},{item}"'),
    log("id,thing"),
    log("customer,product", "C{id},{item}"),
    log("user\tmovie", "u{id}\t{item}"),
    log("Bestellnummer;Artikel;Preis", "{id};{item};2,5"),
    log("订单号,商品名称"),
    log("id,order_id,product", "{n},{id},{item}"),
    log(",InvoiceNo,Description", "{n},{id},{item}"),
    log("order_id,product_name,category", "{id},{item},food"),
    log("order_id,sku,product_name", "{id},S-{item},{item}"),
    log("date,item", "2024-01-0{id},{item}"),
    log("date,time,item", "2024-01-01,10:0{id},{item}"),
    log("customer,date,item", "{id},2024-01-0{id},{item}"),
    log("order_id,customer_id,order_date,item,price", "{id},7,2024-01-01,{item},1.50"),
    log("kvitto,vara,pris", "{id},{item},{n}.5"),
    log("order_id,item,qty", "{id},{item},2") + "4,tea,0\n5,tea,-1\n",
    log("order_id;item;Quantity", "{id};{item};0,5") + "4;tea;(1)\n",
    *(
        log(f"order;item;{name}", "{id};{item};2") + "4;tea;-1\n"
        for name in ("Qty Shipped", "Quantity (pcs)", "Stück", "Unidades", "Ilość", "Кол-во", "수량")
    ),
    log("Bon;Artikel;Menge", "{id};{item};1 Stk") + "4;tea;-1 Stk\nGesamtsumme;Alle;7\n",
    log("order_id,item_no,item", "{id},{n},{item}"),
    log("order_id,item", '="00{id}",="{item}"'),
    log("user::movie", "{id}::{item}"),
    log("order no   item", "{id}          {item}"),
    log("order,item,qty\n-,,(pcs)", "{id},{item},1"),
    log() + "Total,8\nAverage,2\n\nGenerated by the till, 1 May\n",
    log().replace("3,tea", "ORDER_ID,ITEM\n3,tea"),
    log("# Exported: 2024-05-01\n# Source: the till\norder_id,item") + "4,jam\n" * 20,
    log("Corner shop\nMay\norder_id,item") + "4,jam\n" * 20,
    "order,item\n1,tea\n,jam\n,Total\n2,tea\n,jam\n,bread\n,Total\n3,tea\n,bread\n,Total\n4,jam\n,Total\n",
    "order,date,item\n1,1/5/24,tea\n,1/5/24,jam\n2,2/5/24,tea\n,2/5/24,jam\n,2/5/24,bread\n"
    "3,3/5/24,tea\n,3/5/24,bread\n4,3/5/24,jam\n",
    log() + "4,\n,tea\n",
    log() + "Total,8\n",
    log() + "\n(8 rows)\n",
    log().replace("3,tea", "order_id,item\n3,tea"),
    log("Corner shop\nPrinted on 1 May, 2024\n\norder_id,item"),
    log("Report:,May\norder_id,item"),
    log("sep=;\norder_id;item", "{id};{item}"),
    log('"order_id","item"', '"{id}","{item}"'),
    log("order_id, item", ' {id} , "{item}"'),
    log("order_id,item,", "{id},{item},"),
    log("order_id,item", "{id},{item},"),
    log(",order_id,item", ",{id},{item}"),
    log().replace("2,jam", "\0002,jam"),
    "order_id,item\n1,tea\n2,tea\n3,tea\n4,jam\n1,jam\n2,jam\n3,bread\n2,bread\n",
    "order_id,item\n1,tea\n,jam\n2,tea\n,jam\n,bread\n3,tea\n,bread\n4,jam\n",
]


def one_hot(yes, no, header="tea,jam,bread", lead=""):
    lines = [",".join(yes if item in basket else no for item in ("tea", "jam", "bread")) for basket in TEA]
    return header + "\n" + numbered("\n".join(lines) + "\n", lead)


ONE_HOT_FILES = [
    *(
        one_hot(*marks)
        for marks in (
            ("1", "0"),
            ("1", ""),
            ("1.0", "0.0"),
            ("True", "False"),
            ("yes", "no"),
            ("Y", "N"),
            ("t", "?"),
            ("x", ""),
            ("X", "-"),
            ("3", "0"),
            ("12", ""),
            ("0.5", "0"),
            ("1", "NaN"),
            ("2", "-1"),
            ("Sim", "Não"),
            ("да", "нет"),
            ("✓", "✗"),
            ("●", ""),
            ("1", "None"),
            ("present", "absent"),
        )
    ),
    one_hot("1", "0", ",tea,jam,bread", "{},"),
    one_hot("1", "0", "TID,tea,jam,bread", "T{},"),
    one_hot("1", "0", "Transaction,tea,jam,bread", "{}00,"),
    one_hot("2", "0", "k,tea,jam,bread", "{},"),
    one_hot("1", "0", "customer,date,tea,jam,bread", "7,2024-01-0{},"),
    one_hot("yes", "no", "name,tea,jam,bread", "P{},"),
    one_hot("1", "", "country,total,tea,jam,bread", "Peru,{}.5,"),
    one_hot("1", "0", "Corner shop\n\ntea,jam,bread"),
    one_hot("1", "0", "tea,jam,bread", "T{},"),
    one_hot("1", "0") + "Total,3,2\n",
    one_hot("1", "0") + "3,3,2\n",
    one_hot("1", "0", "TID,tea,jam,bread", "T{},") + "Support,3,3,2\n",
    "id,tea,jam,bread,All\n1,1,1,0,2\n2,1,1,1,3\n3,1,0,1,2\n4,0,1,0,1\nAll,3,3,2,8\n",
    "tea,jam,bread,Count\n1,1,0,2\n1,1,1,3\n1,0,1,2\n0,1,0,1\n",
    one_hot("1", "0").replace(",", " "),
]


@pytest.mark.parametrize("text", BASKET_FILES + ONE_CELL_FILES + LECTURE_FILES)
def test_a_basket_a_row(text):
    db, report = load(text)
    assert (baskets(db), report.layout) == (TEA, "baskets")


@pytest.mark.parametrize("text", BASKET_FILES + ONE_CELL_FILES + LECTURE_FILES)
def test_naming_the_layout_changes_nothing(text):
    assert baskets_of(text, layout="baskets") == TEA


@pytest.mark.parametrize("text", LOG_FILES)
def test_a_till_log(text):
    db, report = load(text)
    assert (baskets(db), report.layout) == (TEA, "long")
    assert baskets_of(text, layout="long") == TEA


@pytest.mark.parametrize("text", ONE_HOT_FILES)
def test_one_hot(text):
    db, report = load(text)
    assert (baskets(db), report.layout) == (TEA, "one-hot")
    assert baskets_of(text, layout="one-hot") == TEA


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_change_nothing(line_end):
    files = BASKET_FILES + ONE_CELL_FILES + LECTURE_FILES + LOG_FILES + ONE_HOT_FILES
    assert [text for text in files if baskets_of(text.replace("\n", line_end)) != TEA] == []


def test_what_stands_only_beside_the_id_describes_the_whole_basket():
    db, _ = load("order,town,item\n1,Ayr,tea\n,,jam\n2,Rye,tea\n,,jam\n,,bread\n")
    assert db.row_attributes["town"].to_pylist() == ["Ayr", "Rye"]


def test_each_column_of_a_key_is_filled_down():
    text = "day,receipt,item\nMon,1,tea\n,,jam\n,2,tea\n,,jam\n,,bread\nTue,1,tea\n,,bread\n,2,jam\n"
    assert baskets_of(text, id=["day", "receipt"]) == TEA


def test_a_product_may_be_called_total():
    assert baskets_of("order,item\n1,Total\n1,jam\n2,jam\n2,Total\n3,tea\n")[0] == {"Total", "jam"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Groceries\n" + PLAIN, "--skip-rows 1"),
        ("whole milk\nrye bread\n", "cut at their spaces"),
    ],
)
def test_a_doubt_is_voiced(text, words):
    assert words in " ".join(load(text).report.notes)


@pytest.mark.parametrize(("sale", "back"), [("Sale", "Return"), ("COMPLETED", "cancelled"), ("paid", "Void")])
def test_a_line_marked_as_a_return_is_no_purchase(sale, back):
    text = log("order,item,qty,kind", "{id},{item},1," + sale) + f"4,tea,1,{back}\n5,jam,1,{back}\n"
    db, report = load(text)
    assert baskets(db) == TEA
    assert report.dropped == {"returned or cancelled, by kind": 2}
    assert len(baskets_of(text, status="none")) == 5


def test_one_void_line_in_a_long_log_is_found():
    lines = [f"{line // 2},item {line % 50},{'VOID' * (line == 700)}\n" for line in range(20_000)]
    with pytest.raises(AmbiguousError, match="'VOID' in flag"):
        load("order,item,flag\n" + "".join(lines))


def test_a_return_may_be_a_ticket():
    text = log("order,item,fare", "{id},{item},Single") + "4,tea,Return\n"
    with pytest.raises(AmbiguousError, match=r"(?s)--status fare.*--status none"):
        load(text)
    assert baskets_of(text, status="fare") == TEA
    assert baskets_of(text, status="none")[-1] == {"tea", "jam"}


def test_returns_that_the_quantity_shows_raise_no_question():
    assert baskets_of(log("order,item,qty,kind", "{id},{item},1,") + "4,tea,-1,Return\n") == TEA


def test_points_may_part_thousands():
    assert load("class;Freq\nfirst;1.586\ncrew;773\n").db.total == 2359


@pytest.mark.parametrize(
    "text",
    [
        "a,b\nc,d\ne,f",
        "a,b\na,b\na,b",
        "a,b,c",
        "a,b\nc,d\nc,d\nc,d\nc,d\nc,d",
        "a,b\nx,y\nx,y\nx,z",
        "tea",
        "milk,bread\nmilk,jam\nbread,jam",
        "tea,jam\nbread,milk\nbread,egg",
        "I1,I2,I5\nI2,I4\nI3,I4",
        "I1,I2\nI3,I4\nI3,I5",
        "item1,item2\nitem2,item3\nitem1",
        "1,3,4\n2,3,5\n1,2,3,5\n2,5",
        "1,2\n1,3\n2,3",
        "10,20,30\n20,30\n40",
        "0,1,2\n1,2\n0,2",
        "007,tea\n7,tea,jam\n007",
        "NA,None\nNA,null,007\n7",
        "whole milk\nwhole milk,rye bread\nrye bread",
        "chutney\n\ntea,jam\nmilk,tea,bread",
        "ticket,popcorn\ncola,popcorn\ncola",
        "dates,milk\nbread,milk\nbread",
        "y,n,t\nf,t\nx,y",
        "x,y\nx,y\nx,z\nz\nz",
        "B12,zinc\nC,zinc,B12\nD3",
        "7up,tea\n7up\nv8,tea",
        '12" pizza,cola\ncola,9" pie\ncola',
        "Ben's rice,tea\ntea,Jerry's ice",
        "tea (green),jam\njam,milk (1l)\nmilk (1l)",
        "a=1,b=2\na=2,b=2\na=1",
        "size:S,red\nsize:M,red\nsize:S",
        "<b>x</b>,=1+1\n<b>x</b>\n[link],$a$",
        "#python,#data\n#python\n#data,#ml",
        "2 eggs,milk\n3 apples,milk\n6 rolls",
        "牛乳,パン\nパン,茶\n牛乳",
    ],
)
def test_plain_baskets_are_not_taken_for_more(text):
    assert baskets_of(text) == [set(line.split(",")) for line in text.split("\n") if line]


WEATHER = """outlook,temperature,humidity,windy,play
sunny,hot,high,FALSE,no
sunny,hot,high,TRUE,no
overcast,hot,high,FALSE,yes
rainy,mild,?,FALSE,yes
"""


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (WEATHER, {"outlook=sunny", "temperature=hot", "humidity=high", "windy=FALSE", "play=no"}),
        ("colour,size\nred,S\nred,M\nblue,S\nblue,M\nred,S", {"colour=red", "size=S"}),
        ("id,colour,size\n1,red,S\n2,red,M\n3,blue,S", {"colour=red", "size=S"}),
        ("name,sex,town\nAnn,F,Ayr\nBo,M,Ayr\nCy,M,Rye\nDi,F,Rye", {"sex=F", "town=Ayr"}),
        ("sex,town,remarks\nF,Ayr,checked\nM,Ayr,\nM,Rye,\nF,Rye,\nF,Rye,\nM,Rye,", {"sex=F", "town=Ayr"}),
        ("day,sky,play\nD1,sun,no\nD2,sun,no\nD3,rain,yes", {"sky=sun", "play=no"}),
        ("q1,q2,q3\nlow,low,high\nhigh,low,low\nmid,mid,mid", {"q1=low", "q2=low", "q3=high"}),
        ("a,b,party\ny,n,left\n?,y,right\nn,?,left\ny,y,left", {"a=y", "b=n", "party=left"}),
        ("class,sex\n1,male\n1,female\n2,male\n2,male\n3,female\n3,male", {"class=1", "sex=male"}),
        ("stratum,group,cured,Freq\n1,x,yes,1\n1,y,no,9\n2,x,no,4", {"stratum=1", "group=x", "cured=yes"}),
        ("weight,sex\n61.5,f\n80.5,m\n61.5,f", {"weight=61.5", "sex=f"}),
        ("p,x,n,n\ne,x,x,y\ne,b,n,n\np,x,y,y\ne,x,s,s", {"column 1=p", "column 2=x", "column 3=n", "column 4=n"}),
    ],
)
def test_a_table_of_attributes(text, first):
    db, report = load(text)
    assert (baskets(db)[0], report.layout) == (first, "table")


def test_a_missing_value_is_no_item_in_a_table():
    assert baskets_of(WEATHER)[3] == {"outlook=rainy", "temperature=mild", "windy=FALSE", "play=yes"}


@pytest.mark.parametrize("name", ["Freq", "count", "n", "Frequency"])
def test_a_frequency_column_gives_weights(name):
    db, _ = load(f"tea,coffee,{name}\nyes,yes,20\nyes,no,5\nno,yes,70\nno,no,0\n")
    assert (db.total, len(db), db.count(db.itemset(["coffee=yes"]))) == (95, 3, 90)


def test_baskets_may_have_weights():
    db, _ = load('items,count\n"tea,jam",5\ntea,2\n"jam,bread,tea",1\n')
    assert (db.total, db.count(db.itemset(["jam"]))) == (8, 6)


def test_numbers_are_binned_and_kept():
    ages = [20, 25, 30, 35, 40, 45, 50, 55]
    db, _ = load("age,sex\n" + "".join(f"{age},{'fm'[age % 2]}\n" for age in ages) + "NA,f\n", bins=2)
    assert {label: db.count((item,)) for item, label in enumerate(db.labels) if "age" in label} == {
        "age=[20, 40)": 4,
        "age=[40, 55]": 4,
    }
    assert db.row_attributes["age"].to_pylist() == [*ages, None]


@pytest.mark.parametrize("text", ["ACTW\nCDW", "1 ACTW\n2 CDW", "T1: ACTW\nT2: CDW", "tid,items\n1,ACTW\n2,CDW"])
def test_letters_on_request(text):
    assert baskets_of(text, letters=True) == [set("ACTW"), set("CDW")]


def test_words_of_letters_get_a_hint():
    assert "--letters" in " ".join(load("ACTW\nCDW").report.notes)


def test_a_headerless_matrix_numbers_its_items():
    assert baskets_of("1,0,1\n0,0,1\n1,1,0") == [{"1", "3"}, {"3"}, {"1", "2"}]


def test_row_numbers_before_item_numbers_are_no_items():
    assert baskets_of("".join(f"{n},50,{60 + n % 2}\n" for n in range(1, 11)))[0] == {"50", "61"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("member,date,item\n1,2024-01-01,tea\n1,2024-01-01,jam\n1,2024-01-02,tea\n", "--id member --id date"),
        ("receipt,date,item\n1,2024-01-01,tea\n1,2024-01-01,jam\n1,2024-01-02,tea\n", "--id receipt --id date"),
        ("store,receipt,item\nA,1,tea\nA,1,jam\nB,1,tea\n", "--id receipt --id store"),
        ("order,sku,description\n1,A1,tea\n1,A2,tea\n2,A3,jam\n", "--item sku"),
        ("1,10,20\n2,10\n3,20,30\n", "--id 1"),
        ("1,10\n1,20\n2,10\n2,30\n3,10\n3,20\n", "--layout long"),
        ("customer,item\nAnn,tea\n,jam\nBo,tea\n,ham\nAnn,ham\n", "--no-fill-down"),
        (log("order,item,xyz", "{id},{item},2") + "4,tea,-1\n", "--quantity xyz"),
        (log("order,item,price", "{id},{item},2.5") + "4,tea,-2.5\n", "--quantity price"),
        (log("recipe,ingredient", "no. {id},{item}"), "--layout long"),
        (log(None, "no. {id},{item}"), "--layout baskets"),
        ("sex,smoker,weight\nf,y,60\nm,y,80\nm,n,75\n", "--weight none"),
        ("a,b,c,group\n1,0,1,u\n0,0,1,v\n1,1,0,u\n", "--layout one-hot"),
    ],
)
def test_two_readings_are_offered_and_each_can_be_taken(text, words):
    with pytest.raises(AmbiguousError) as refusal:
        load(text)
    assert words in str(refusal.value)
    readings = {load(text, **choice.options.given()).db.fingerprint for choice in refusal.value.choices}
    assert len(readings) == len(refusal.value.choices) > 1
