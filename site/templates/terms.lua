-- Terms explain themselves wherever they occur, and `::: glossary` lists them all.

-- Each has an id, a name, its meaning, and the words that stand for it in prose.
local TERMS = {
  { "alpha", "α (alpha)", "The share of unmarked texts that pass the gate, on average over keys.", "α" },
  { "beta", "β (beta)", "The largest share of the entropy that textGrain may spend, on average.", "β" },
  { "bias", "Bias", "A change in how often words are chosen that remains after averaging over all keys. An unbiased, or distortion-free, scheme has none.", "bias biased unbiased distortion-free" },
  { "entropy", "Entropy", "How open a choice is: 0 if one word is certain, and more when many would do.", "entropy" },
  { "false-alarm", "False alarm", "An unmarked text that passes the gate by chance.", "alarm alarms" },
  { "gate", "Gate", "The height that a walk must reach at its end for the text to be flagged. Also called the threshold.", "gate" },
  { "gumbel-max", "Gumbel-max", "The scheme in which the candidates race, and the key decides where each starts.", "gumbel-max" },
  { "key", "Key", "The secret from which a watermark's coins are calculated. The writer and the checker both need it.", "key keys" },
  { "layer", "Layer", "One round of SynthID's tournament. It gives each token one coin, full or empty.", "layer layers" },
  { "luck", "Luck", "A number from 0 to 1 that the key and the window give to a token. We draw it as a coin.", "luck" },
  { "nat", "Nat", "The unit of entropy. The toss of a coin has 0.69 nats.", "nat nats" },
  { "p-value", "p-value", "How often unmarked text would score at least this well, under a random key. It is not the chance that a text is unmarked.", "p-value p-values" },
  { "perplexity", "Perplexity", "How surprised a model is by a text. It rises when the model is pushed towards words that it did not favour.", "perplexity" },
  { "prompt", "Prompt", "The text that a model is given, to continue or to answer.", "prompt prompts" },
  { "seed", "Seed", "The number from which a computer calculates its random-looking numbers. The same seed gives the same ones.", "seed seeds" },
  { "synthid", "SynthID-Text", "Google DeepMind's scheme, in which candidates play a knockout tournament.", "synthid synthid-text" },
  { "temperature", "Temperature", "A setting for writing. A low one keeps a model to its likeliest words.", "temperature" },
  { "textgrain", "textGrain", "OpenAI's scheme, which spends only a chosen share of the model's entropy.", "textgrain" },
  { "token", "Token", "What a model writes in one step: a word, a piece of a word or a punctuation mark.", "token tokens" },
  { "unigram", "Unigram", "The red/green list with no window, so that one list serves every step.", "unigram" },
  { "walk", "Walk", "A text's luck above chance, added up token by token. Chance wanders about zero, and a marked text climbs.", "walk walks" },
  { "window", "Window", "The last few tokens. With the key, they decide the coins of the next one.", "window windows" },
  { "z-score", "z-score", "A lead over chance, divided by how far chance usually strays. Chance mostly stays between −2 and 2.", "z-score z-scores" },
}

-- Phrases in which a term's word means something else.
local OTHER_SENSES = { ["answer key"] = true, ["arrow keys"] = true, ["second window"] = true }

local by_word = {}
for _, term in ipairs(TERMS) do
  for word in term[4]:gmatch("%S+") do
    by_word[word] = term
  end
end

local function glossary()
  local entries = {}
  for _, term in ipairs(TERMS) do
    table.insert(entries, { pandoc.Span(term[2], { id = term[1] }), pandoc.Plain(term[3]) })
  end
  return pandoc.DefinitionList(entries)
end

function Pandoc(document)
  if quarto.doc.is_format("revealjs") then
    return nil
  end
  local page = quarto.project.offset .. "/glossary.html#"
  local met, in_summary, previous = {}, false, ""

  -- A term's first use in a section is a link. The rest answer to a tap, but add no tab stops.
  local function explained(str)
    local text = str.text:gsub("’", "'")
    local before, word, after = text:match("^([%(]*)([%w%-\128-\255]+)([%p]*s?)$")
    local term = word and by_word[word:lower()]
    local other_sense = term and OTHER_SENSES[previous .. " " .. word]
    previous = text:lower()
    if not term or other_sense or in_summary then
      return nil
    end
    local attributes = { class = "term", ["data-term"] = term[1] }
    local marked = met[term] and pandoc.Span(word, attributes)
      or pandoc.Link(word, page .. term[1], term[3], attributes)
    met[term] = true
    return { pandoc.Str(before), marked, pandoc.Str((after:gsub("'", "’"))) }, false
  end

  -- A <summary> is a button already.
  local function watch_summary(raw)
    in_summary = (in_summary or raw.text:find("<summary")) and not raw.text:find("</summary")
  end

  local function leave(element)
    return element, false
  end

  document.blocks = document.blocks:walk({
    traverse = "topdown",
    Str = explained,
    RawBlock = watch_summary,
    RawInline = watch_summary,
    Link = leave,
    Cite = leave,
    Table = leave,
    Image = leave,
    Span = function(span)
      return span, not span.classes:includes("option")
    end,
    Header = function(header)
      met = {}
      return header, false
    end,
    Div = function(div)
      if div.classes:includes("glossary") then
        return glossary(), false
      end
    end,
  })
  return document
end
