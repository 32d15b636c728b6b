-- A wide table scrolls by itself, within reach of the keyboard, and its columns size themselves.
function Table(table)
  for _, column in ipairs(table.colspecs) do
    column[2] = nil
  end
  return pandoc.Div(table, { class = "table", tabindex = "0" })
end
