"""What a column's name, or the shape of a cell, says about it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

Role = Literal[
    "row number", "basket", "customer", "id", "item", "item code", "quantity", "frequency",
    "time", "place", "money", "context",
]  # fmt: skip
Shape = Literal["blank", "whole", "number", "time", "code", "flag", "text"]

_ID = "(?:ids?|no|nr|num|number|nummer|numero|code|kode|codigo|key|ref|n)"
_BASKET = (
    "(?:sales?|pos|purchase)?(?:transactions?|trans|txn|trx|tx|tid|orders?|invoices?|baskets?|receipts?|bills?|tickets?"
    "|carts?|sessions?|visits?|trip|sale|purchase|check|document|bon|beleg|bestell(?:ung)?|auftrags?|rechnungs?"
    "|transaktions?|warenkorb|commande|facture|panier|pedido|factura|transaccion|compra|venta|ordine|scontrino"
    "|transaksi|siparis|fis|nota|paragon|kvitto|kassenbon|factuur|(?:номер)?(?:заказ|чек)а?|订单|訂單|交易|注文|伝票"
    "|주문)(?:号|编号|番号|번호)?"
)
_CUSTOMER = (
    "(?:customers?|cust|members?|users?|households?|clients?|cliente|shopper|buyer|visitor|patient|student|person"
    "|account|card|kunden?|клиент|客户|用户)"
)
_ITEM = (
    "(?:items?|itemsets?|products?|prod|articles?|goods|artikel|produkte?|ware|produits?|productos?|produtos?|articulos?"
    "|prodott[oi]|produk|barang|urun|towar|товары?|商品|产品|상품|movie|book|track|song|course)"
)
_NAMING = (
    "(?:names?|nama|nom|nombre|description|desc|title|label|details?|list|listof|purchased|bought|ordered|sold|名称|名)"
)
_ROLES: dict[Role, str] = {
    "row number": r"|unnamed\d*|rownames?|row(?:id|no|number|num)?|index|idx|indexlevel\d+"
    "|s[lr]?no|serial(?:no)?|nr|obs",
    "basket": f"{_ID}?{_BASKET}{_ID}?|t(?:id|no)",
    "customer": f"{_ID}?{_CUSTOMER}(?:{_ID}|name)?|[uc]id",
    "item": f"(?:menu|line|order|basket)?{_NAMING}?{_ITEM}{_NAMING}?(?:s|ids)?|description|bezeichnung|purchases"
    "|designation|libelle|descripcion|descricao|descrizione|omschrijving|наименование|номенклатура"
    "|(?:first|second|third|fourth|fifth)(?:item)?",
    "item code": f"{_ID}?(?:{_ITEM}|stock|sku|material){_ID}|{_ID}{_ITEM}|sku|upc|ean|gtin|barcode|plu|asin|isbn",
    "quantity": ".*(?:quantity|quantities|qty|menge|数量).*|(?:order|item|sales?|line)?(?:qnt|units)(?:sold|ordered)?"
    "|pieces|pcs|anzahl|stuck(?:zahl)?|stk|quantites?|qte|cantidad|cant|unidades|uds|quantidade|qtde?|quantita|qta"
    "|aantal|antal|ilosc|mnozstvi|jumlah|adet|miktar|soluong|количество|колво|個数|件数|수량|الكمية",
    "frequency": "freq|frequency|frequencies|counts?|n|cases|weights?|occurrences|haufigkeit",
    "time": "(?:.*date|date(?:of.*|time)?|.*timestamp|(?:order|transaction|purchase|sale|event)?time|.*datum|fecha|hora"
    "|tanggal|zeit|uhrzeit|heure|дата|日期|时间|(?:created|ordered|updated)at)",
    "place": f"(?:store|shop|branch|outlet|till|register|terminal|filiale){_ID}?(?:name)?",
    "money": ".*price|price.*|(?:sub|grand|line|order|basket)?total.*|.*amount|.*value|.*cost|revenue|sales"
    "|spend|discount|tax|vat|profit|.*preis|prix|precio|preco|prezzo|prijs|cena|цена|betrag|harga",
    "context": "country|city|region|place|location|channel|cashier|payment.*|(?:week)?day(?:ofweek|part)?|weekend|week"
    "|month|year|hour|name|age|gender|sex|(?:basket)?size|(?:no|num|number|n)(?:of)?items|itemcount|notes?|comments?|remarks?",
    "id": "id|ids|key|uuid|identifier",
}
_ROLE_PATTERNS = {role: re.compile(pattern) for role, pattern in _ROLES.items()}
_ENDS_IN_ID = re.compile(r"(?:[\W_](?i:id)|[a-z](?:Id|ID))$")
_ZERO_DECIMALS = re.compile(r"\.0+(?:e\+00)?$")
_SERIES = re.compile(r"(\D*?)[\W_]*(\d{1,9})")

YES = frozenset({
    "true", "t", "yes", "y", "x", "present", "checked", "wahr", "ja", "vrai", "oui", "si", "sí", "sì", "verdadero",
    "vero", "sim", "verdadeiro", "waar", "tak", "prawda", "evet", "да", "истина", "是", "はい", *"✓✔☑✅√●•+*",
})  # fmt: skip
NO = frozenset({
    "false", "f", "no", "n", "absent", "unchecked", "falsch", "nein", "faux", "non", "falso", "não", "nao", "onwaar",
    "nee", "nie", "fałsz", "hayır", "нет", "ложь", "否", "いいえ", *"✗✘❌☐",
})  # fmt: skip
MISSING = frozenset({"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>", "-", "–", "—", "."})
ABSENT = NO | MISSING | {"0", "none"}
RETURNS = frozenset({"return", "returned", "refund", "refunded", "void", "voided", "cancelled", "canceled", "storno"})
SALES = frozenset({"sale", "sold", "purchase", "paid", "complete", "completed", "shipped", "delivered", "verkauf"})
TOTAL = (
    "(?:grand |sub[ -]?)?total[es]?|totaal|sum|(?:gesamt|zwischen)?summe|gesamt(?:ergebnis)?|total g[eé]n[eé]ral"
    "|razem|toplam|итого|всего|[合总小]计|[合総小]計|합계"
)
PLACEHOLDERS = (MISSING | {"none", "unknown", "missing", "nil", "(blank)", "--"}) - {""}

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?\s*(?:[aApP][mM])?\s*(?:Z|UTC|[+-]\d\d:?\d\d)?"
_DAY = rf"\d{{1,4}}[-/.]\d{{1,2}}[-/.]\d{{1,4}}|\d{{1,2}}[- ]{_MONTH}[- ,]+\d{{2,4}}|{_MONTH} \d{{1,2}},? \d{{4}}"
_SHAPES: dict[Shape, re.Pattern[str]] = {
    "whole": re.compile(r"[+-]?\d+(?:\.0+)?"),
    "time": re.compile(rf"(?:{_DAY})(?:[T ,]+{CLOCK})?|{CLOCK}", re.IGNORECASE),
    "number": re.compile(r"[-+−(]?[$€£¥₹]? ?-?(?:\d+(?:[,.'\s]\d{3})*(?:[.,]\d+)?|\.\d+)(?:[eE][+-]?\d+)? ?[$€£%)-]?"),
    "code": re.compile(r"(?:[^\W\d]{1,12}[-_ #]?|#)\d[\d-]*|[0-9a-f]{8}[0-9a-f-]{8,}"),
}
_TITLE = re.compile(
    r"\b(?:reports?|export(?:ed)?|generated|printed|created|data ?(?:set|base)|sales|transactions|baskets|purchases"
    r"|orders|shopping list|example|exercise|source:|confidential)(?!\w)",
    re.IGNORECASE,
)
COMMENT = r"(?:[#%]+|//)(?:\s|$)"


@lru_cache(maxsize=4096)
def role_of(name: str) -> Role | None:
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name[:80].casefold())))
    squashed = unicodedata.normalize("NFC", letters)
    if not squashed and name not in ("", "#"):
        return None
    role = next((role for role, pattern in _ROLE_PATTERNS.items() if pattern.fullmatch(squashed)), None)
    return role or ("id" if _ENDS_IN_ID.search(name) else None)


def shape_of(text: str) -> Shape:
    lower = text.lower()
    if lower in MISSING:
        return "blank"
    if lower in YES or lower in NO:
        return "flag"
    return next((shape for shape, pattern in _SHAPES.items() if len(text) < 60 and pattern.fullmatch(text)), "text")


def stem_of(name: str) -> str | None:
    """ "item" for "Item 3", "" for "3", and None for a name that ends in no number."""
    numbered = _SERIES.fullmatch(name) if len(name) < 60 else None
    return numbered[1].casefold() if numbered else None


def is_matrix(rows: Sequence[Sequence[str]]) -> bool:
    """Rows of one length that hold only 0 and 1, or true and false, after their first cell."""
    cells = {_ZERO_DECIMALS.sub("", cell.lower()) for cell in {cell for row in rows for cell in row[1:]}} - {""}
    return len({len(row) for row in rows}) == 1 and cells in ({"0", "1"}, {"true", "false"})


def sounds_like_title(line: str) -> bool:
    return line.endswith(":") or bool(re.match(f"{COMMENT}|```", line)) or (" " in line and bool(_TITLE.search(line)))
