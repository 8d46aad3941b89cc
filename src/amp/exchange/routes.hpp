#pragma once

#include "amp/exchange/exchange.hpp"

// The three ways in which rows cross the BYNET. Every rank calls the same one.
namespace ampsim::amp {

// Each row to the one AMP that its keys name.
void redistribute(const ExchangeSetting& setting, const plans::SpoolSink& sink);

// Each row to every AMP.
void duplicate(const ExchangeSetting& setting, plans::SpoolId spool);

// Each row to the parsing engine. Returns nothing on ranks above 0.
std::vector<Batch> gather_answer(const ExchangeSetting& setting, const plans::AnswerSink& sink);

}  // namespace ampsim::amp
