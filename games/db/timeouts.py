"""Lifting a host's timeouts from one of PostgreSQL's transactions that is meant to be long."""

NO_TIMEOUTS = "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0"
