"""The garage: every property of one vehicle, beside a preview and the live crash."""
