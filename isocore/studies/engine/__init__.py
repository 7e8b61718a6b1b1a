"""What every study runs on: specs, cells, training runs, workers and cost estimates."""
