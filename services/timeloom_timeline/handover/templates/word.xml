{% macro run(text, look="") -%}
<w:r><w:rPr>{{ look|safe }}</w:rPr>
{%- for part in text.splitlines() %}{% if not loop.first %}<w:br/>{% endif %}<w:t xml:space="preserve">{{ part }}</w:t>{% endfor -%}
</w:r>
{%- endmacro %}
{% set BOLD, SMALL = "<w:b/>", '<w:sz w:val="18"/>' %}

{% macro table() -%}
<w:tbl {{ namespace|safe }}>
  <w:tblPr>
    <w:tblStyle w:val="TableGrid"/><w:tblW w:w="{{ columns.values()|sum }}" w:type="dxa"/><w:tblLayout w:type="fixed"/>
    <w:tblCellMar><w:top w:w="50" w:type="dxa"/></w:tblCellMar>
  </w:tblPr>
  <w:tblGrid>{% for width in columns.values() %}<w:gridCol w:w="{{ width }}"/>{% endfor %}</w:tblGrid>
  <w:tr>
    <w:trPr><w:tblHeader/></w:trPr>
    {% for heading, width in columns.items() %}
    <w:tc>
      <w:tcPr><w:tcW w:w="{{ width }}" w:type="dxa"/><w:shd w:val="clear" w:color="auto" w:fill="E7EAF0"/></w:tcPr>
      <w:p>{{ run(heading, BOLD) }}</w:p>
    </w:tc>
    {% endfor %}
  </w:tr>
</w:tbl>
{%- endmacro %}

{% macro row(line) -%}
{% set fact = line.fact %}
<w:tr {{ namespace|safe }}>
  {# A row that may not fit one page must be free to break, or Word cuts it off. #}
  {% if fact.citations|length < 6 and line.sentences|join|length < 1500 %}<w:trPr><w:cantSplit/></w:trPr>{% endif %}
  <w:tc><w:p>{{ run(line.number|string) }}</w:p></w:tc>
  <w:tc><w:p>{{ run(line.date.label, BOLD if line.date.stretch else "<w:i/>") }}</w:p></w:tc>
  <w:tc>
    <w:p>{% for mark in line.marks %}{{ run("[%s] " % mark, BOLD) }}{% endfor %}{{ run(fact.text) }}</w:p>
    {% for heading, words in line.remarks %}
    <w:p>{{ run(heading ~ ": ", BOLD ~ SMALL) }}{{ run(words, SMALL) }}</w:p>
    {% endfor %}
  </w:tc>
  <w:tc><w:p>{{ run(fact.who|join("; ")) }}</w:p></w:tc>
  <w:tc>
    {% for reference in line.references or [""] %}
    <w:p>{{ run(reference, SMALL) }}</w:p>
    {% endfor %}
  </w:tc>
</w:tr>
{%- endmacro %}

{% macro warning(text) %}<w:p {{ namespace|safe }}>{{ run(text) }}</w:p>{% endmacro %}

{% macro page_number() %}<w:fldSimple {{ namespace|safe }} w:instr="PAGE">{{ run("1") }}</w:fldSimple>{% endmacro %}
