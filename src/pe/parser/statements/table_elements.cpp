#include "pe/parser/statements/rules.hpp"

// Columns and constraints.
namespace ampsim::pe::parser {
namespace {

std::string parse_check_condition(Cursor& cursor) {
  cursor.expect("(");
  const size_t start = cursor.position();
  parse_expression(cursor);
  std::string condition(cursor.text_since(start));
  cursor.expect(")");
  return condition;
}

syntax::ForeignKeyDefinition parse_references(Cursor& cursor, std::string name,
                                              std::vector<std::string> columns) {
  syntax::ForeignKeyDefinition key{std::move(name), std::move(columns)};
  cursor.expect("REFERENCES");
  key.enforced = !cursor.accept("WITH NO CHECK OPTION");
  cursor.accept("WITH CHECK OPTION");
  key.parent = cursor.expect_object_name("the parent table's name");
  if (cursor.at("(")) key.parent_columns = cursor.expect_name_list("a column name");
  if (cursor.at_any({"ON DELETE", "ON UPDATE"})) {
    cursor.refuse("A referential action", "Change the child table's rows first.");
  }
  return key;
}

// A column's constraint has no list of columns: `column` is then its name.
bool accept_constraint(Cursor& cursor, const std::string* column, syntax::TableElements& elements) {
  const std::string name =
      cursor.accept("CONSTRAINT") ? cursor.expect_name("a constraint name") : "";
  const auto columns = [&] {
    return column ? std::vector{*column} : cursor.expect_name_list("a column name");
  };
  if (cursor.accept("CHECK")) {
    elements.checks.push_back({name, parse_check_condition(cursor)});
  } else if (cursor.accept("PRIMARY KEY")) {
    elements.keys.push_back({name, columns(), true, IndexOrigin::PrimaryKey});
  } else if (cursor.accept("UNIQUE")) {
    elements.keys.push_back({name, columns(), true, IndexOrigin::UniqueConstraint});
  } else if (column ? cursor.at("REFERENCES") : cursor.accept("FOREIGN KEY")) {
    elements.foreign_keys.push_back(parse_references(cursor, name, columns()));
  } else if (column != nullptr && cursor.at("BETWEEN")) {
    cursor.refuse("BETWEEN without CHECK", "Write CHECK (column BETWEEN low AND high).");
  } else if (name.empty()) {
    return false;
  } else {
    cursor.fail_expected("CHECK, PRIMARY KEY, UNIQUE or a foreign key");
  }
  return true;
}

std::string parse_compress(Cursor& cursor, Warnings& warnings) {
  const size_t start = cursor.position();
  cursor.expect("COMPRESS");
  if (cursor.at("USING")) cursor.refuse("Algorithmic compression", "Leave COMPRESS USING out.");
  if (cursor.at("(")) {
    skip_parentheses(cursor);
  } else if (cursor.peek().kind == TokenKind::Number || cursor.peek().kind == TokenKind::String ||
             cursor.peek().kind == TokenKind::Bytes ||
             cursor.at_any({"NULL", "-", "+", "DATE", "TIME", "TIMESTAMP"})) {
    parse_value(cursor);
  }
  warn_not_modelled(warnings, "COMPRESS", "I/O and space are counted for uncompressed rows");
  return std::string(cursor.text_since(start));
}

bool accept_column_attribute(Cursor& cursor, syntax::ColumnDefinition& column, Warnings& warnings) {
  if (cursor.accept("NOT NULL")) {
    column.nullable = false;
  } else if (cursor.accept("NULL")) {
    column.nullable = true;
  } else if (cursor.accept("DEFAULT")) {
    const size_t start = cursor.position();
    parse_value(cursor);
    column.default_value = cursor.text_since(start);
  } else if (cursor.accept("NO DEFAULT")) {
    column.default_value = "";
  } else if (cursor.accept("WITH DEFAULT")) {
    column.system_default = true;
  } else if (cursor.at("COMPRESS")) {
    column.compress = parse_compress(cursor, warnings);
  } else if (cursor.accept("NO COMPRESS")) {
    column.compress = "";
  } else if (cursor.at("GENERATED")) {
    cursor.refuse("An identity column", "Number the rows with ROW_NUMBER() as they are inserted.");
  } else if (cursor.at_any({"AS VALIDTIME", "AS TRANSACTIONTIME"})) {
    cursor.refuse("A temporal table", "Keep each period in two DATE columns.");
  } else {
    return accept_type_attribute(cursor, column.description);
  }
  return true;
}

}  // namespace

void parse_table_element(Cursor& cursor, syntax::TableElements& elements, Warnings& warnings) {
  if (accept_constraint(cursor, nullptr, elements)) return;
  if (cursor.at("PERIOD FOR")) cursor.refuse("PERIOD FOR", "Use the two columns themselves.");
  syntax::ColumnDefinition column{cursor.expect_name("a column name")};
  for (;;) {
    if (!column.description.type && !cursor.at("CHARACTER SET") && at_type(cursor)) {
      column.description.type = parse_type(cursor);
    } else if (!accept_column_attribute(cursor, column, warnings) &&
               !accept_constraint(cursor, &column.name, elements)) {
      break;
    }
  }
  if (!column.description.type && !cursor.at_any({",", ")"}) && !at_statement_end(cursor)) {
    column.description.type = parse_type(cursor);
  }
  elements.columns.push_back(std::move(column));
}

syntax::ParameterDefinition parse_parameter(Cursor& cursor) {
  syntax::ParameterDefinition parameter{cursor.expect_name("a parameter name")};
  const bool is_enclosed = cursor.accept("(");
  parameter.description.type = parse_type(cursor);
  for (;;) {
    if (is_enclosed) cursor.accept(",");
    if (cursor.accept("NOT NULL")) {
      parameter.nullable = false;
    } else if (cursor.accept("DEFAULT")) {
      parameter.default_value = parse_value(cursor);
    } else if (!accept_type_attribute(cursor, parameter.description)) {
      break;
    }
  }
  if (is_enclosed) cursor.expect(")");
  return parameter;
}

}  // namespace ampsim::pe::parser
