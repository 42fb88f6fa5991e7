#include "tour/solve/sat.h"

#include <cadical.hpp>
#include <memory>
#include <new>

struct kn_sat : CaDiCaL::Terminator {
    std::unique_ptr<CaDiCaL::Solver> solver = std::make_unique<CaDiCaL::Solver>();
    bool (*must_stop)(void *) = nullptr;
    void *user = nullptr;

    bool terminate() override { return must_stop(user); }

    // A solver that has thrown is in no state to be used, or even destroyed.
    template <typename Action> void attempt(Action action) {
        try {
            if (solver) action();
        } catch (const std::bad_alloc &) {
            [[maybe_unused]] auto *abandoned = solver.release();
        }
    }
};

kn_sat *kn_sat_new(bool (*must_stop)(void *user), void *user) {
    try {
        auto sat = std::make_unique<kn_sat>();
        sat->must_stop = must_stop;
        sat->user = user;
        sat->solver->set("quiet", 1);
        sat->solver->set("lucky", 0);
        sat->solver->connect_terminator(sat.get());
        return sat.release();
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
}

void kn_sat_free(kn_sat *sat) { delete sat; }

void kn_sat_add(kn_sat *sat, int literal) {
    sat->attempt([&] { sat->solver->add(literal); });
}

kn_sat_answer kn_sat_solve(kn_sat *sat) {
    enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };
    int result = 0;
    sat->attempt([&] { result = sat->solver->solve(); });
    if (!sat->solver) return KN_SAT_NO_MEMORY;
    if (result == SATISFIABLE) return KN_SAT_MODEL;
    return result == UNSATISFIABLE ? KN_SAT_NO_MODEL : KN_SAT_STOPPED;
}

bool kn_sat_holds(kn_sat *sat, int literal) {
    bool holds = false;
    sat->attempt([&] { holds = sat->solver->val(literal) > 0; });
    return holds;
}
